import { MAIN } from '../../core/request.ts'
import { callCount } from '../../core/tally.ts'
import { AutoMap } from '../auto-map.ts'
import { isToolCall } from '../history/history.ts'
import { type Group, type Grouping, groupsOf } from './groups.ts'
import { type Item, noItems, ranked } from './item.ts'
import { type Missing, missingSubagents } from './missing-subagents.ts'
import { callSumsOf, type Query, sumsOf } from './query.ts'
import { fullSkillNames, pluginsOf, rankedSkills } from './skills.ts'
import { Totals } from './totals.ts'

export type Usage = {
  totals: Totals
  toolCalls: number
  sessions: number
  missing: Missing
  days: Group[]
  models: Item[]
  /** By the grouping that was asked for, or else by day. */
  groups: Group[]
  tools: Item[]
  skills: Item[]
  plugins: Item[]
  subagents: Item[]
  mcpServers: Item[]
  serverTools: Item[]
}

export function usageOf(query: Query, by: Grouping = 'day'): Usage {
  const [sums, calls] = [sumsOf(query), callSumsOf(query)]
  const sessions = new Set<string>()
  const [models, tools, skills] = [noItems(), noItems(), noItems()]
  const [subagents, mcpServers, serverTools] = [noItems(), noItems(), noItems()]
  const skillNames = fullSkillNames(query.history.skills())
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

  const missing = missingSubagents(query, sums, calls)
  for (const [type, count] of missing) subagents.of(type).callsWithoutTranscript = count

  // The default screen shows no groups, so they are worked out only when they are asked for.
  const groupings = new AutoMap((grouping: Grouping) => groupsOf(query, sums, grouping))
  return {
    totals: new Totals(sums),
    toolCalls,
    sessions: sessions.size,
    missing,
    get days() {
      return groupings.of('day')
    },
    get groups() {
      return groupings.of(by)
    },
    models: ranked(models.values()),
    tools: ranked(tools.values()),
    skills: rankedSkills(skills.values()),
    plugins: pluginsOf(skills.values()),
    subagents: ranked(subagents.values()),
    mcpServers: ranked(mcpServers.values()),
    serverTools: ranked(serverTools.values()),
  }
}
