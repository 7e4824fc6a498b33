import { compact, dollars, percent, plural, whole } from '../../../core/format/numbers.ts'
import { printable } from '../../../core/format/text.ts'
import { rounded } from '../../report/spend.ts'
import { type Column, type Table, tableOf, type View } from '../../report/view.ts'
import type { CarriedItem, DeadWeight, Price, ToolResults } from './dead-weight.ts'
import type { Kind } from './entries.ts'
import { limitSettings } from './result-limits.ts'

/** `hasEnough` is whether there are as many requests and days as advice takes. */
type Shown = { top: number; isOnPlan: boolean; hasEnough: boolean }

const KINDS: Record<Kind, string> = {
  mcp: 'MCP server',
  skill: 'skill',
  plugin: "plugin's skills",
  agent: 'agent',
  memory: 'memory file',
}

const USUAL_COLUMNS = 80

/**
 * The members of an object, to be pasted among those of `settings.json`. The terminal would replace a control character
 * and break a long line at a space, and either would change a name. So they are written as JSON's escapes.
 */
function settingText(settings: object): string {
  const text = JSON.stringify(settings).slice(1, -1)
  return text.replace(/[^!-~]/g, (character) => {
    const isSafe = character === ' ' ? text.length <= USUAL_COLUMNS : printable(character) === character
    return isSafe ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  })
}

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

function itemsTable({ items: all, usesSince }: DeadWeight, shown: Shown): Table {
  const items = all.filter(({ isGone }) => !isGone)
  const unused = items.filter(({ kind, lastUsed }) => kind !== 'memory' && lastUsed === undefined)
  const removals = items.slice(0, shown.top).map(({ name, removal: { settings, note } }) => {
    return [settings ? settingText(settings) : `${name}:`, note].filter(Boolean).join(' ')
  })
  const ofUnused = `Those with no use since your history began on ${usesSince} take ${costText(unused, shown)}.`
  const notes = [
    `In all these take ${costText(items, shown)}.${unused.length > 0 ? ` ${ofUnused}` : ''}`,
    ...(items.some(({ isListFull }) => isListFull)
      ? ["Your list of skills is full, so removing one saves little: another's description takes its room."]
      : []),
    'To remove one, merge its line into settings.json:',
    ...removals,
  ]
  const columns: Array<Column<CarriedItem>> = [
    { heading: 'Name', cell: ({ name }) => name, isText: true },
    { heading: 'Kind', cell: ({ kind }) => KINDS[kind], isText: true, spare: 1 },
    { heading: 'Tokens', cell: ({ tokens }) => `~${compact(tokens)}` },
    ...priceColumns(shown),
    { heading: 'Last used', cell: ({ kind, lastUsed }) => lastUsed ?? (kind === 'memory' ? '-' : 'not seen') },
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

function notesOn({ items, tools, requests: { all, listed, unpriced } }: DeadWeight, { hasEnough }: Shown): string[] {
  if (all === 0) return []
  const gone = items.filter(({ isGone }) => isGone).length
  const why = 'Their transcripts are gone, or are from a Claude Code that does not record it.'
  const hasFigures = items.length > gone || tools.length > 0
  return [
    hasFigures &&
      'What items and results cost is an estimate: their tokens are worked out from the size of their text.',
    hasFigures &&
      !hasEnough &&
      'With so few requests or days, their month is rough, and an item may just not have come up.',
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
  return { costUsd: rounded(usd), monthlyUsd: rounded(monthlyUsd), share: rounded(share), isEstimate: true }
}

function jsonOf({ items, tools, requests, usesSince }: DeadWeight): object {
  return {
    deadWeight: {
      requests: requests.all,
      knownRequests: requests.listed,
      unpricedRequests: requests.unpriced,
      usesSince: usesSince ?? null,
      items: items.map((item) => {
        const { kind, name, tokens, lastUsed = null, isGone, isListFull, removal } = item
        const { settings = null, note = null } = removal
        return { kind, name, tokens, ...priceJson(item), lastUsed, isGone, isListFull, settings, note }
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
      return {
        ...page,
        tables: [...page.tables, itemsTable(weight, shown), toolsTable(weight.tools, shown)],
        notes: [...notesOn(weight, shown), ...page.notes],
      }
    },
    json: () => ({ ...view.json(), ...jsonOf(find()) }),
  }
}
