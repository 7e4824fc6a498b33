import { compact, dollars, percent, plural, whole } from '../../../core/format/numbers.ts'
import { rounded } from '../../report/spend.ts'
import { type Column, type Table, tableOf, type View } from '../../report/view.ts'
import type { CarriedItem, DeadWeight, Price, ToolResults } from './dead-weight.ts'
import type { Kind } from './entries.ts'
import { limitSettings } from './result-limits.ts'

type Shown = { top: number; isOnPlan: boolean }

const KINDS: Record<Kind, string> = {
  mcp: 'MCP server',
  skill: 'skill',
  plugin: "plugin's skills",
  agent: 'agent',
  memory: 'memory file',
}

/** The members of an object, to be pasted among those of `settings.json`. */
const settingText = (settings: object): string => JSON.stringify(settings).slice(1, -1)

function priceColumns({ isOnPlan }: Shown): Array<Column<Price>> {
  return [
    { heading: isOnPlan ? 'Quota' : 'Share', cell: ({ share }) => percent(share), ...(!isOnPlan && { spare: 2 }) },
    {
      heading: isOnPlan ? 'A month, at list price' : 'A month',
      cell: ({ monthlyUsd }) => dollars(monthlyUsd),
      ...(isOnPlan && { spare: 2 }),
    },
  ]
}

function costText(prices: readonly Price[], { isOnPlan }: Shown): string {
  const sumOf = (figure: keyof Price): number => prices.reduce((sum, price) => sum + price[figure], 0)
  return isOnPlan ? `${percent(sumOf('share'))} of your quota` : `${dollars(sumOf('monthlyUsd'))} a month`
}

function itemsTable(items: readonly CarriedItem[], shown: Shown): Table {
  const unused = items.filter(({ kind, lastUsed }) => kind !== 'memory' && lastUsed === undefined)
  const removals = items.slice(0, shown.top).map(({ name, removal: { settings, note } }) => {
    return [settings ? settingText(settings) : `${name}:`, note].filter(Boolean).join(' ')
  })
  const ofUnused = unused.length > 0 ? `, and the ${whole(unused.length)} never used ${costText(unused, shown)}` : ''
  const notes = [
    `In all these take ${costText(items, shown)}${ofUnused}. To remove one, merge its line into settings.json:`,
    ...removals,
  ]
  const columns: Array<Column<CarriedItem>> = [
    { heading: 'Name', cell: ({ name }) => name, isText: true },
    { heading: 'Kind', cell: ({ kind }) => KINDS[kind], isText: true, spare: 1 },
    { heading: 'Tokens', cell: ({ tokens }) => `~${compact(tokens)}` },
    ...priceColumns(shown),
    { heading: 'Last used', cell: ({ kind, lastUsed }) => lastUsed ?? (kind === 'memory' ? '-' : 'never') },
  ]
  return tableOf('Carried on every request', items, columns, { top: shown.top, notes })
}

const toolLabel = ({ name, isMcp }: ToolResults): string => (isMcp ? `${name} (MCP)` : name)

function toolsTable(tools: readonly ToolResults[], shown: Shown): Table {
  const notes = tools.slice(0, shown.top).flatMap((tool) => {
    if (!tool.long) return []
    const { calls, limit } = tool.long
    const setting = settingText(limitSettings(limit))
    return `${toolLabel(tool)}: ${setting} would have cut ${plural(calls, 'result')}, worth ${costText([tool.long], shown)}. ${limit.effect}`
  })
  const columns: Array<Column<ToolResults>> = [
    { heading: 'Tool', cell: toolLabel, isText: true },
    { heading: 'Results', cell: ({ calls }) => whole(calls), spare: 1 },
    { heading: 'Tokens', cell: ({ tokens }) => `~${compact(tokens)}` },
    ...priceColumns(shown),
  ]
  return tableOf('Tool results, with every re-read', tools, columns, { top: shown.top, notes })
}

function notesOn({ items, requests: { all, listed, unpriced } }: DeadWeight): string[] {
  if (all === 0) return []
  const gone = items.filter(({ isGone }) => isGone).length
  const why = 'Their transcripts are gone, or are from a Claude Code that does not record it.'
  return [
    listed === 0 && `Nothing is known yet of the MCP servers, skills, agents and memory that requests carry. ${why}`,
    listed > 0 &&
      listed < all &&
      `What ${whole(all - listed)} of ${plural(all, 'request')} carried is not known. ${why}`,
    listed > 0 && items.length === 0 && 'No MCP server, skill, agent or memory file was seen on a request.',
    gone > 0 && `Not listed: ${plural(gone, 'item')} that your settings or your latest conversations no longer carry.`,
    unpriced > 0 && `Carrying is not priced on ${plural(unpriced, 'request')}, whose model has no price.`,
  ].filter((note) => note !== false)
}

function priceJson({ usd, monthlyUsd, share }: Price): object {
  return { costUsd: rounded(usd), monthlyUsd: rounded(monthlyUsd), share: rounded(share) }
}

function jsonOf({ items, tools, requests }: DeadWeight): object {
  return {
    deadWeight: {
      requests: requests.all,
      knownRequests: requests.listed,
      unpricedRequests: requests.unpriced,
      items: items.map((item) => {
        const { kind, name, tokens, lastUsed = null, isGone, removal } = item
        const { settings = null, note = null } = removal
        return { kind, name, tokens, ...priceJson(item), lastUsed, isGone, settings, note }
      }),
    },
    toolResults: tools.map((tool) => {
      const { name, isMcp, calls, tokens, long } = tool
      const limit = long ? { settings: limitSettings(long.limit), results: long.calls, ...priceJson(long) } : null
      return { kind: isMcp ? 'mcp' : 'builtin', name, results: calls, tokens, ...priceJson(tool), limit }
    }),
  }
}

/** `view` with dead weight after its own tables, and in its JSON. The other forms do not wait for `find`. */
export function withDeadWeight(view: View, find: () => DeadWeight, shown: Shown): View {
  return {
    ...view,
    page() {
      const [page, weight] = [view.page(), find()]
      const carried = weight.items.filter(({ isGone }) => !isGone)
      return {
        ...page,
        tables: [...page.tables, itemsTable(carried, shown), toolsTable(weight.tools, shown)],
        notes: [...notesOn(weight), ...page.notes],
      }
    },
    json: () => ({ ...view.json(), ...jsonOf(find()) }),
  }
}
