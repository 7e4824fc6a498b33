import { MAIN } from '../../core/request.ts'
import { callCount } from '../../core/tally.ts'
import { AutoMap } from '../auto-map.ts'
import { isToolCall } from '../history/history.ts'
import type { CallSum, Sum } from '../history/sums.ts'
import { type Group, type Grouping, groupsOf } from './groups.ts'
import { type Item, noItems, ranked } from './item.ts'
import { type Missing, missingBySession, missingInAll } from './missing-subagents.ts'
import { callSumsOf, type Query, sumsOf } from './query.ts'
import { fullSkillNames, pluginsOf, rankedSkills } from './skills.ts'
import { Totals } from './totals.ts'

export type Rankings = {
  totals: Totals
  toolCalls: number
  sessions: number
  missing: Missing
  models: Item[]
  tools: Item[]
  skills: Item[]
  plugins: Item[]
  subagents: Item[]
  mcpServers: Item[]
  serverTools: Item[]
}

export type Usage = Rankings & {
  days: Group[]
  /** By the grouping that was asked for, or else by day. */
  groups: Group[]
}

/** `knownSkills` tell which plugin a skill's short name stands for. */
export function rankingsOf(
  sums: readonly Sum[],
  calls: readonly CallSum[],
  missing: Missing,
  knownSkills: ReadonlySet<string> = new Set(),
): Rankings {
  const sessions = new Set<string>()
  const [models, tools, skills] = [noItems(), noItems(), noItems()]
  const [subagents, mcpServers, serverTools] = [noItems(), noItems(), noItems()]
  const skillNames = fullSkillNames(knownSkills)
  let toolCalls = 0

  for (const sum of sums) {
    const { loop, skill } = sum
    sessions.add(loop.session)
    models.of(sum.model).add(sum)
    if (loop.agentId !== MAIN) subagents.of(loop.agentType).add(sum)
    if (sum.source === 'advisor') serverTools.of('advisor').add(sum)
    if (skill === undefined) continue
    const item = skills.of(skillNames.of(skill))
    item.add(sum)
    item.isGuessed ||= sum.isSkillGuessed
  }

  for (const call of calls) {
    const { kind, target } = call
    if (kind === 'skill' || kind === 'command') skills.of(skillNames.of(target)).count(call)
    else if (kind === 'subagent') subagents.of(target).count(call)
    else if (kind === 'mcp') mcpServers.of(target).count(call)
    else if (kind === 'server') serverTools.of(target).count(call)
    if (!isToolCall(call)) continue
    tools.of(call.tool).count(call)
    toolCalls += callCount(call.calls)
  }

  for (const [type, count] of missing) subagents.of(type).callsWithoutTranscript = count

  return {
    totals: new Totals(sums),
    toolCalls,
    sessions: sessions.size,
    missing,
    models: ranked(models.values()),
    tools: ranked(tools.values()),
    skills: rankedSkills(skills.values()),
    plugins: pluginsOf(skills.values()),
    subagents: ranked(subagents.values()),
    mcpServers: ranked(mcpServers.values()),
    serverTools: ranked(serverTools.values()),
  }
}

export function usageOf(query: Query, by: Grouping = 'day'): Usage {
  const { history } = query
  const [sums, calls] = [sumsOf(query), callSumsOf(query)]
  // The default screen shows no groups, so they are worked out only when they are asked for.
  const groupings = new AutoMap((grouping: Grouping) => groupsOf(sums, grouping, history))
  return {
    ...rankingsOf(sums, calls, missingInAll(missingBySession(query, sums, calls)), history.skills()),
    get days() {
      return groupings.of('day')
    },
    get groups() {
      return groupings.of(by)
    },
  }
}
