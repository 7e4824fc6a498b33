import { MAIN } from '../record/request.ts'
import type { LedgerRequest } from '../transcripts/ledger.ts'
import { dayOf } from './calendar.ts'
import { eachPriced, type Query } from './query.ts'
import { Spend, Tallies } from './spend.ts'
import { Totals } from './totals.ts'

export const GROUPINGS = {
  day: ({ at }) => dayOf(at),
  month: ({ at }) => dayOf(at).slice(0, 'YYYY-MM'.length),
  project: ({ loop }) => loop.project,
  model: ({ model }) => model,
  session: ({ loop }) => loop.session,
} as const satisfies Record<string, (request: LedgerRequest) => string>

export type Grouping = keyof typeof GROUPINGS

/** A row of the report: a day, a model, a tool, a skill. */
export class Item {
  readonly spend = new Spend()
  calls = 0
  errors = 0
  /** What its results added to the context, estimated from their size. */
  resultTokens = 0
  /** Whether any of `spend` was put down to it by a guess. */
  isGuessed = false
  /** For a session. */
  project = ''
  lastAt = 0

  constructor(readonly name: string) {}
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

const items = (): Tallies<string, Item> => new Tallies((name) => new Item(name))
const byName = (a: Item, b: Item): number => (a.name < b.name ? -1 : 1)

function inOrder(tallies: Map<string, Item>): Item[] {
  return [...tallies.values()].sort(byName)
}

function ranked(tallies: Map<string, Item>): Item[] {
  return [...tallies.values()].sort(
    (a, b) =>
      b.spend.usd - a.spend.usd ||
      b.resultTokens - a.resultTokens ||
      b.calls - a.calls ||
      b.spend.count - a.spend.count ||
      byName(a, b),
  )
}

/** A plugin's skill can be called without its plugin. The short name is kept only if it could mean several. */
function fullSkillNames(names: ReadonlySet<string>): Tallies<string, string> {
  return new Tallies((name) => {
    const full = name.includes(':') ? [] : [...names].filter((other) => other.endsWith(`:${name}`))
    return full.length === 1 ? (full[0] as string) : name
  })
}

export function usageOf(query: Query, by: Grouping = 'day'): Usage {
  const totals = new Totals()
  const sessions = new Set<string>()
  const [days, models, others] = [items(), items(), items()]
  const [tools, skills, subagents, mcpServers, serverTools] = [items(), items(), items(), items(), items()]
  const groups = by === 'day' ? days : by === 'model' ? models : others
  const skillNames = fullSkillNames(query.ledger.skills())
  let toolCalls = 0

  eachPriced(query, (request, usd, rebuildUsd) => {
    const { at, tokens, loop, skill } = request
    totals.add(request, usd, rebuildUsd)
    sessions.add(loop.session)
    days.of(dayOf(at)).spend.add(tokens, usd)
    models.of(request.model).spend.add(tokens, usd)
    if (groups === others) {
      const group = groups.of(GROUPINGS[by](request))
      group.spend.add(tokens, usd)
      group.project = loop.project
      group.lastAt = Math.max(group.lastAt, at)
    }
    if (loop.agentId !== MAIN) subagents.of(loop.agentType).spend.add(tokens, usd)
    if (request.source === 'advisor') serverTools.of('advisor').spend.add(tokens, usd)
    if (skill !== undefined) {
      const item = skills.of(skillNames.of(skill))
      item.spend.add(tokens, usd)
      item.isGuessed ||= request.isSkillGuessed
    }
  })

  const targets = { builtin: undefined, skill: skills, command: skills, subagent: subagents, mcp: mcpServers }
  query.ledger.eachCall(query.filter, ({ kind, tool, target, isError, resultTokens }) => {
    const count = (item: Item | undefined): void => {
      if (!item) return
      item.calls++
      item.errors += Number(isError)
      item.resultTokens += resultTokens
    }
    const tallies = kind === 'server' ? serverTools : targets[kind]
    count(tallies?.of(tallies === skills ? skillNames.of(target) : target))
    if (kind === 'server' || kind === 'command') return
    count(tools.of(tool))
    toolCalls++
  })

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
