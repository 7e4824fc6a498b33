import { MAIN } from '../../core/request.ts'
import { addCallTally, addTally, callCount, emptyCallTally, emptyTally } from '../../core/tally.ts'
import { AutoMap } from '../auto-map.ts'
import { isToolCall } from '../history/history.ts'
import type { CallSum, Sum } from '../history/sums.ts'
import { callSumsOf, type Query, sumsOf } from './query.ts'
import { Totals } from './totals.ts'

export const GROUPINGS = {
  day: ({ day }) => day,
  month: ({ day }) => day.slice(0, 'YYYY-MM'.length),
  project: ({ loop }) => loop.project,
  model: ({ model }) => model,
  session: ({ loop }) => loop.session,
} as const satisfies Record<string, (sum: Sum) => string>

export type Grouping = keyof typeof GROUPINGS

/** A row of the report: a day, a model, a tool, a skill. */
export class Item {
  readonly spend = emptyTally()
  /** Its `resultSize` is the tokens that its results added to the context, estimated from their size. */
  readonly calls = emptyCallTally()
  /** Whether any of `spend` was put down to it by a guess. */
  isGuessed = false
  /** For a session. */
  project = ''
  lastAt = 0

  constructor(readonly name: string) {}

  count({ calls }: CallSum): void {
    addCallTally(this.calls, calls)
  }
}

export type Usage = {
  totals: Totals
  toolCalls: number
  sessions: number
  days: Item[]
  models: Item[]
  /** By the grouping that was asked for, or else by day. */
  groups: Item[]
  tools: Item[]
  skills: Item[]
  subagents: Item[]
  mcpServers: Item[]
  serverTools: Item[]
}

const items = (): AutoMap<string, Item> => new AutoMap((name) => new Item(name))
const byName = (a: Item, b: Item): number => (a.name < b.name ? -1 : 1)

function inOrder(tallies: Map<string, Item>): Item[] {
  return [...tallies.values()].sort(byName)
}

function ranked(tallies: Map<string, Item>): Item[] {
  return [...tallies.values()].sort(
    (a, b) =>
      b.spend.usd - a.spend.usd ||
      b.calls.resultSize - a.calls.resultSize ||
      callCount(b.calls) - callCount(a.calls) ||
      b.spend.requests - a.spend.requests ||
      byName(a, b),
  )
}

/** A plugin's skill can be called without its plugin. The short name is kept only if it could mean several. */
function fullSkillNames(names: ReadonlySet<string>): AutoMap<string, string> {
  return new AutoMap((name) => {
    const full = name.includes(':') ? [] : [...names].filter((other) => other.endsWith(`:${name}`))
    return full.length === 1 ? (full[0] as string) : name
  })
}

export function usageOf(query: Query, by: Grouping = 'day'): Usage {
  const sums = sumsOf(query)
  const totals = new Totals(sums)
  const sessions = new Set<string>()
  const [days, models, others] = [items(), items(), items()]
  const [tools, skills, subagents, mcpServers, serverTools] = [items(), items(), items(), items(), items()]
  const groups = by === 'day' ? days : by === 'model' ? models : others
  const skillNames = fullSkillNames(query.history.skills())
  let toolCalls = 0

  function itemsOf(sum: Sum): Item[] {
    const { day, loop, skill } = sum
    const found = [days.of(day), models.of(sum.model)]
    sessions.add(loop.session)
    if (groups === others) found.push(Object.assign(groups.of(GROUPINGS[by](sum)), { project: loop.project }))
    if (loop.agentId !== MAIN) found.push(subagents.of(loop.agentType))
    if (sum.source === 'advisor') found.push(serverTools.of('advisor'))
    if (skill === undefined) return found
    const item = skills.of(skillNames.of(skill))
    item.isGuessed ||= sum.isSkillGuessed
    return [...found, item]
  }

  for (const sum of sums) {
    for (const item of itemsOf(sum)) {
      addTally(item.spend, sum.spend)
      item.lastAt = Math.max(item.lastAt, sum.lastAt)
    }
  }

  for (const call of callSumsOf(query)) {
    const { kind, target } = call
    if (kind === 'skill' || kind === 'command') skills.of(skillNames.of(target)).count(call)
    else if (kind === 'subagent') subagents.of(target).count(call)
    else if (kind === 'mcp') mcpServers.of(target).count(call)
    else if (kind === 'server') serverTools.of(target).count(call)
    if (!isToolCall(call)) continue
    tools.of(call.tool).count(call)
    toolCalls += callCount(call.calls)
  }

  return {
    totals,
    toolCalls,
    sessions: sessions.size,
    days: inOrder(days),
    models: ranked(models),
    groups: by === 'day' || by === 'month' ? inOrder(groups) : ranked(groups),
    tools: ranked(tools),
    skills: ranked(skills),
    subagents: ranked(subagents),
    mcpServers: ranked(mcpServers),
    serverTools: ranked(serverTools),
  }
}
