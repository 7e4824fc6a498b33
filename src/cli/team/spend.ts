// The period's dollars, tokens, requests and rebuilds, and their sums by group.
import type { MetricKey } from '../../core/catalogue.ts'
import { noTokens, type Tokens } from '../../core/tokens.ts'
import { KINDS_OF_TOKEN, kindOfCost, senderRequests } from '../../stack/dashboards/queries.ts'
import { AutoMap } from '../auto-map.ts'
import { DIMENSIONS, type Dimension, isByTime, labelsFor, NONE } from './dimensions.ts'
import type { Label, Line, Question, Reader } from './reader.ts'

// biome-ignore format: one short list
const COST_LABELS: Label[] = [
  'team', 'user', 'repository', 'workflow', 'ci', 'provider', 'billing', 'backfill', 'model', 'price',
]

const COUNTS = [...Object.values(KINDS_OF_TOKEN), 'requests', 'rebuilds', 'rebuildCost'] as const satisfies MetricKey[]

type Metric = 'cost' | (typeof COUNTS)[number]

/** `cost` is by day and by every label. The rest is only by the groups that were asked for, and rebuilds by cause. */
export type Spend = Record<Metric, Line[]>

export type Group = {
  /** One for each dimension, and empty where the data has none. */
  names: string[]
  name: string
  usd: Record<ReturnType<typeof kindOfCost>, number>
  /** What a bill covers: all but a subscription's dollars, with the guess for unpriced models. */
  meteredUsd: number
  requests: number
  tokens: Tokens
  rebuilds: number
  rebuildUsd: number
}

export const allUsd = ({ usd }: Group): number => usd.Billed + usd.Subscription + usd.Unpriced

export const isMetered = ({ labels }: Line): boolean => labels.billing !== 'subscription'

/** A query's time goes with the points that it reads, so each metric is read once, and every table made from that. */
export async function readSpend(reader: Reader, by: readonly Dimension[]): Promise<Spend> {
  const read = async (key: Metric, labels: Label[], isDaily: boolean): Promise<[Metric, Line[]]> => {
    const query: Question['query'] = (total, all, { window, matchers }) =>
      key === 'requests' && !all.includes('model') ? senderRequests(all, window, matchers) : total(key, all)
    return [key, await reader.lines({ by: labels, isDaily, query })]
  }
  const counts = (key: Metric): Label[] => [
    ...labelsFor(by),
    ...(key.startsWith('rebuild') ? (['cause'] as const) : []),
  ]
  const all = [read('cost', COST_LABELS, true), ...COUNTS.map((key) => read(key, counts(key), isByTime(by)))]
  return Object.fromEntries(await Promise.all(all)) as Spend
}

function emptyGroup(names: string[]): Group {
  const [name, usd] = [names.map((one) => one || NONE).join(' / '), { Billed: 0, Subscription: 0, Unpriced: 0 }]
  return { names, name, usd, meteredUsd: 0, requests: 0, tokens: noTokens(), rebuilds: 0, rebuildUsd: 0 }
}

function add(group: Group, metric: Metric, line: Line, value: number): void {
  if (metric === 'cost') {
    group.usd[kindOfCost(line.labels)] += value
    if (isMetered(line)) group.meteredUsd += value
  } else if (metric === 'rebuildCost') group.rebuildUsd += value
  else if (metric === 'requests' || metric === 'rebuilds') group[metric] += value
  else group.tokens[metric] += value
}

/** By code point, so that the order is the same in every locale. */
export const inOrder = (a: string, b: string): number => Number(a > b) - Number(a < b)

/** In order of time if `by` has one, and then the costliest first. */
export function groupsOf(spend: Partial<Spend>, by: readonly Dimension[]): Group[] {
  const dimensions = by.map((name) => DIMENSIONS[name])
  const groups = new AutoMap((key: string) => emptyGroup(JSON.parse(key)))
  const groupOf = (line: Line, day = ''): Group => groups.of(JSON.stringify(dimensions.map(({ of }) => of(line, day))))
  for (const [metric, lines] of Object.entries(spend) as Array<[Metric, Line[]]>) {
    for (const line of lines) {
      if (!isByTime(by)) add(groupOf(line), metric, line, line.total)
      else for (const [day, value] of line.days) add(groupOf(line, day), metric, line, value)
    }
  }
  const timeAt = dimensions.findIndex(({ isTime }) => isTime)
  // The last digits of a sum depend on the order of its parts, and must not decide between equals.
  const size = (group: Group): number => Math.round(allUsd(group) * 1e8)
  return [...groups.values()].sort(
    (a, b) => inOrder(a.names[timeAt] ?? '', b.names[timeAt] ?? '') || size(b) - size(a) || inOrder(a.name, b.name),
  )
}

export function totalOf(spend: Partial<Spend>): Group {
  return groupsOf(spend, [])[0] ?? emptyGroup([])
}
