// What team-only mode keeps of a point. Both lists name what may stay, so that whatever a later release adds is left
// out until somebody has decided about it.
import { type AttributeName, METRICS, type ResourceName, UNATTENDED } from '../../../core/catalogue.ts'
import { MAIN, UNKNOWN } from '../../../core/request.ts'
import { BUILT_IN_AGENTS } from '../../../core/tool-call.ts'
import { CUSTOM } from '../../../export/batch/names.ts'
import { METRIC_KEYS, VERSION_REQUESTS } from '../../store.ts'
import type { Labels } from '../otlp.ts'

const SHARED_LABELS: ReadonlyArray<AttributeName | ResourceName> = [
  'team',
  'provider',
  'billing',
  'ci',
  'backfill',
  'model',
  'agent.type',
  'source',
  'outcome',
  'effort',
  'price',
  'cause',
  'tool',
  'kind',
  'target',
  'budget',
  'decision',
  'setting',
  'setting.value',
  'reason',
]

/**
 * A gauge is one account's or one machine's reading, and cannot be added up. Roll-ups are left out together with the
 * label that marks their originals, since a team's sums have few series as they are.
 */
const SUMMED = new Set([
  ...METRIC_KEYS.filter((key) => METRICS[key].kind !== 'gauge' && key !== 'sessionCost').map(
    (key) => METRICS[key].name,
  ),
  VERSION_REQUESTS,
])

const COMMON_AGENTS = [MAIN, UNKNOWN, ...BUILT_IN_AGENTS]

export function isSummed(metricName: string): boolean {
  return SUMMED.has(metricName)
}

/** For a resource's labels or a point's. `repositories` are those that keep their names, in lower case. */
export function sharedLabels(labels: Labels, repositories: readonly string[]): Labels {
  const names: string[] = [...SHARED_LABELS]
  if (repositories.includes(labels.repository?.toLowerCase() ?? '')) names.push('repository', 'workflow')
  // It is nobody, and alerts count it with CI.
  if (labels.user === UNATTENDED) names.push('user')
  const kept = Object.fromEntries(names.flatMap((name) => (labels[name] ? [[name, labels[name]]] : [])))

  // A subagent type, a skill or an MCP server can be one person's own.
  const agentType = (type: string): string => (COMMON_AGENTS.includes(type) ? type : CUSTOM)
  if (kept['agent.type']) kept['agent.type'] = agentType(kept['agent.type'])
  if (kept.target && kept.kind !== 'builtin') kept.target = kept.kind === 'subagent' ? agentType(kept.target) : CUSTOM
  return kept
}
