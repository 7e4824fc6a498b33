/** Proves of the configured store what exact totals rest on, with test points that no panel counts. */
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { METRICS } from '../../core/catalogue.ts'
import { MAX_AGE_DAYS } from '../../export/limits.ts'
import { MAX_AGE_MS } from '../../export/spool/backlog.ts'
import { series } from '../promql.ts'

export type StorePorts = {
  /** Posts an OTLP/JSON request to ingest. */
  send(request: object): Promise<void>
  /** The value of an instant query, or 0 if it has none. */
  query(expr: string): Promise<number>
}

const ARRIVAL_SECONDS = 30
/** How long a point that was sent with the others may take after them. */
const STRAGGLER_SECONDS = 5
/** Some stores keep their newest half minute from queries. */
const SETTLED_MS = 2 * 60_000
const DELTA = 1

function request(instance: string, at: number, value: number): object {
  const resource = { 'service.name': 'turnmeter', 'service.instance.id': instance }
  const attributes = Object.entries(resource).map(([key, stringValue]) => ({ key, value: { stringValue } }))
  const dataPoints = [{ startTimeUnixNano: `${at - 1000}000000`, timeUnixNano: `${at}000000`, asDouble: value }]
  const metrics = [{ name: METRICS.probe.name, sum: { aggregationTemporality: DELTA, isMonotonic: true, dataPoints } }]
  return { resourceMetrics: [{ resource: { attributes }, scopeMetrics: [{ metrics }] }] }
}

/**
 * Sends a point of 1 for each of `offsets`, in milliseconds, to a series of its own. Answers the sum that the store
 * then gives, once that has had time to reach `expected` and to pass it.
 */
async function sumAfter(ports: StorePorts, offsets: number[], expected: number): Promise<number> {
  const instance = `smoke-${randomUUID()}`
  const at = Math.floor((Date.now() - SETTLED_MS) / 1000) * 1000 + 100
  const sum = (): Promise<number> =>
    ports.query(`sum(sum_over_time(${series('probe', `instance="${instance}"`)}[${MAX_AGE_DAYS + 1}d]))`)
  const reach = async (least: number, seconds: number): Promise<boolean> => {
    for (let left = 4 * seconds; left > 0; left--) {
      if ((await sum()) >= least) return true
      await sleep(250)
    }
    return false
  }
  for (const [index, offset] of offsets.entries()) {
    await ports.send(request(instance, at + offset, 1))
    // The rest must find the first one there, as a late point or a repeat would.
    if (index === 0 && !(await reach(1, ARRIVAL_SECONDS))) {
      throw new Error(
        'A test point did not arrive. Check QUERY_URL, and run "docker compose logs forwarder" in deploy/.',
      )
    }
  }
  await reach(expected + 1, STRAGGLER_SECONDS)
  await reach(expected, ARRIVAL_SECONDS - STRAGGLER_SECONDS)
  return sum()
}

const PROOFS: Array<[name: string, offsets: number[], sum: number, fault: string]> = [
  [
    'the store keeps one of two equal points',
    [0, 0, 60_000, 0],
    2,
    'A batch that is sent again would count twice. VictoriaMetrics needs -dedup.minScrapeInterval=1ms.',
  ],
  [
    'the store keeps points that are a millisecond apart',
    [0, 1, 2],
    3,
    "One person's sessions would overwrite each other. Its deduplication interval must be 1 ms.",
  ],
  [
    `the store keeps a point that is ${MAX_AGE_DAYS} days late`,
    [0, -MAX_AGE_MS],
    2,
    'What a machine did offline would be missing. Its out-of-order window must be 30 days.',
  ],
]

/** The checks run side by side. Each rejects with what is wrong. */
export function storeChecks(ports: StorePorts): Array<[name: string, work: Promise<void>]> {
  return PROOFS.map(([name, offsets, expected, fault]) => {
    const work = sumAfter(ports, offsets, expected).then((sum) => {
      if (sum !== expected) throw new Error(`The test points add up to ${sum}, not ${expected}. ${fault}`)
    })
    // It may fail before its turn to be reported.
    work.catch(() => {})
    return [name, work]
  })
}
