// The cache lifetimes that are tried: Claude Code's two settings, and exceptions for headless runs and types of subagent.
// Claude Code goes by the first of: FORCE_PROMPT_CACHING_5M, the setting's variable, the setting, an agent's own file,
// ENABLE_PROMPT_CACHING_1H. So a variable makes an exception to a setting, but an agent's file counts only without one.
import { plural } from '../../core/format/numbers.ts'
import { MAIN } from '../../core/request.ts'
import { isOn } from '../../core/settings/options.ts'
import { LIFETIMES, type Lifetime } from '../../core/what-if/loop-replay.ts'
import type { Policy } from '../../core/what-if/policy.ts'
import { AutoMap } from '../auto-map.ts'
import { type SettingsFile, variablesIn } from '../claude-settings.ts'
import { configFolder } from '../folders.ts'
import type { Priced } from '../history/sums.ts'
import { AgentFiles } from './agent-files.ts'
import type { Change, Cost } from './change.ts'
import { inForce, VARIABLES } from './in-force.ts'
import type { Replay } from './replay.ts'
import { HEADLESS, INTERACTIVE, latestLifetime, lifetimeWritten, type Scope } from './scope.ts'

/** What can be done about the main conversations, or about the subagents. */
export type Lifetimes = {
  tried: Change[]
  /** What is set now, which older requests need not show. */
  set: Policy
  /** Sets of changes of which at most one is advised, the simplest first. */
  plans: Change[][]
}

const lifetimeIn = (value: string | undefined): Lifetime | undefined => LIFETIMES.find((one) => one === value)
const cheapestFirst = (changes: Change[]): Change[] => changes.toSorted((a, b) => a.usd - b.usd)

function reasonsFor(replay: Replay, scope: Scope, value: Lifetime): Pick<Change, 'evidence' | 'givesUp'> {
  const kind = scope.agentType ?? (scope.isHeadless === undefined ? '' : scope.isHeadless ? 'headless' : 'interactive')
  const [count, noun] = [replay.pauses(scope), `${kind} request`.trim()]
  const pauses = `${count === 0 ? `No ${noun}` : plural(count, noun)} came after a pause of 5 to 60 minutes`
  return value === '1h'
    ? { evidence: `${pauses}, which loses a 5-minute cache.`, givesUp: 'Every write to the cache costs 60% more.' }
    : {
        evidence: `${count === 0 ? '' : 'Only '}${pauses}, and every 1-hour write costs 60% more.`,
        givesUp: 'After such a pause, the cache is written again.',
      }
}

function generalChanges(replay: Replay, files: readonly SettingsFile[], scope: Scope): Change[] {
  const setting = scope.isMain ? 'promptCacheTtl' : 'subagentPromptCacheTtl'
  const { value: set = latestLifetime(replay.requests, scope), ...barriers } = inForce(files, setting)
  return LIFETIMES.map((value) => {
    const policy = { [setting]: value }
    const figures = { ...replay.costUnder(policy), ...reasonsFor(replay, scope, value) }
    return { setting, value, scope, topic: setting, policy, ...figures, isInForce: value === set, ...barriers }
  })
}

/** A job's command is in no file that can be read. It shows as a lifetime other than that of the work before it. */
function ownHeadlessLifetime(requests: readonly Priced[]): Lifetime | undefined {
  const last = requests.findLastIndex((request) => lifetimeWritten(request, HEADLESS))
  const before = requests.findLast((request, index) => index < last && lifetimeWritten(request, INTERACTIVE))
  if (!before) return undefined
  const lifetime = lifetimeWritten(requests[last] as Priced, HEADLESS)
  return lifetime === lifetimeWritten(before, INTERACTIVE) ? undefined : lifetime
}

function headlessChanges(replay: Replay, files: readonly SettingsFile[], now: Lifetime | undefined): Change[] {
  const setting = VARIABLES.promptCacheTtl
  const { isManaged, obstacle } = inForce(files, 'promptCacheTtl')
  const isForced = isOn(variablesIn(files).FORCE_PROMPT_CACHING_5M?.toString())
  // The `env` of a settings file beats the variables that Claude Code is started with.
  const file = files.findLast(({ settings }) => settings.env?.[setting] !== undefined)
  return LIFETIMES.map((value) => {
    const policy = { headlessCacheTtl: value }
    const how = `Start each headless run with the variable: ${setting}=${value} claude -p …`
    return {
      setting,
      value,
      scope: HEADLESS,
      byHand: { whom: 'headless runs', how, files: [] },
      topic: setting,
      policy,
      ...replay.costUnder(policy),
      ...reasonsFor(replay, HEADLESS, value),
      isInForce: value === now,
      isManaged,
      obstacle: isForced ? obstacle : file && `${setting} is set in a settings file`,
    }
  })
}

export function mainLifetimes(replay: Replay, files: readonly SettingsFile[]): Lifetimes {
  const { requests } = replay
  const { value, isManaged } = inForce(files, 'promptCacheTtl')
  const isSplit = [INTERACTIVE, HEADLESS].every((scope) => requests.some((one) => lifetimeWritten(one, scope)))
  const [promptCacheTtl, own] = [lifetimeIn(value), isSplit ? ownHeadlessLifetime(requests) : undefined]
  const general = generalChanges(replay, files, isSplit ? INTERACTIVE : { isMain: true })
  const now = own ?? promptCacheTtl ?? latestLifetime(requests, HEADLESS)
  const headless = isSplit ? headlessChanges(replay, files, now) : []
  // The variable would beat a managed setting too, which is no way to treat an organization's choice.
  const allowed = isManaged ? [] : headless
  const pairs = allowed.map((exception) => {
    const rule = general.find((change) => change.value !== exception.value) as Change
    if (own || rule.isInForce) return [rule, exception]
    const [policy, evidence] = [{ ...rule.policy, ...exception.policy }, `${rule.evidence} ${exception.evidence}`]
    return [{ ...rule, policy, evidence, alongside: exception, obstacle: rule.obstacle ?? exception.obstacle }]
  })
  return {
    tried: [...general, ...headless],
    set: { ...(promptCacheTtl && { promptCacheTtl }), ...(own && { headlessCacheTtl: own }) },
    plans: [...[...cheapestFirst(general), ...cheapestFirst(allowed)].map((change) => [change]), ...pairs],
  }
}

/** Both lifetimes for each type that has a file of the person's. `others` is what the remaining types would have. */
function agentChanges(replay: Replay, others: Policy, barriers: Pick<Change, 'isManaged' | 'obstacle'>): Change[][] {
  const projects = new AutoMap<string, Set<string>>(() => new Set())
  for (const { loop } of replay.requests) if (loop.agentId !== MAIN) projects.of(loop.agentType).add(loop.project)
  const agentFiles = new AgentFiles(configFolder())
  return [...projects].flatMap(([agentType, where]) => {
    const [scope, found] = [{ isMain: false, agentType }, agentFiles.of(agentType, where)]
    if (found.length === 0) return []
    const [latest, files] = [latestLifetime(replay.requests, scope), found.map(({ path }) => path)]
    const changeTo = (value: Lifetime): Change => {
      const policy = { ...others, agentCacheTtls: new Map([[agentType, value]]) }
      const how = `Add "experimental: { cacheTtl: ${value} }" to the frontmatter of ${files.join(' and ')}.`
      return {
        setting: 'experimental.cacheTtl',
        value,
        scope,
        byHand: { whom: `${agentType} subagents`, how, files },
        topic: `cacheTtl ${agentType}`,
        policy,
        ...replay.costUnder(policy),
        ...reasonsFor(replay, scope, value),
        isInForce: !barriers.obstacle && found.every(({ lifetime = latest }) => lifetime === value),
        ...barriers,
      }
    }
    return [LIFETIMES.map(changeTo)]
  })
}

export function subagentLifetimes(
  replay: Replay,
  files: readonly SettingsFile[],
  isWorthIt: (cost: Cost, before: Cost) => boolean,
): Lifetimes {
  const setting = 'subagentPromptCacheTtl'
  const { value, isManaged, obstacle } = inForce(files, setting)
  const set = lifetimeIn(value)
  const general = generalChanges(replay, files, { isMain: false })
  // For an agent's file to count, the setting has to go, which leaves the other types with Claude Code's own choice.
  const usual = isOn(variablesIn(files).ENABLE_PROMPT_CACHING_1H?.toString()) ? '1h' : '5m'
  const others: Policy = set ? { [setting]: usual } : {}
  const byType = agentChanges(replay, others, { isManaged, obstacle: obstacle ?? (set && `${setting} is set`) })
  const without = replay.costUnder(others)
  const exceptions = byType.flatMap((both) => cheapestFirst(both.filter((one) => isWorthIt(one, without))).slice(0, 1))
  return {
    tried: [...general, ...byType.flat()],
    set: set ? { [setting]: set } : {},
    plans: [...cheapestFirst(general).map((change) => [change]), isManaged ? [] : exceptions],
  }
}
