import type { Forwarder } from './forwarder.ts'
import { timeOf } from './shelf.ts'
import type { Shelves } from './shelves.ts'

/** A busy queue is seldom empty, so it counts only once its oldest post has waited this long. */
const WAITING_MS = 5000

/** The forwarder's own figures, in Prometheus's text format. */
export function metricsOf({ setAside }: Forwarder, { queue }: Shelves): string {
  const [oldest] = queue.names()
  const isWaiting = oldest !== undefined && Date.now() - timeOf(oldest) > WAITING_MS
  return [
    '# TYPE forwarder_queue_bytes gauge',
    `forwarder_queue_bytes ${isWaiting ? queue.bytes : 0}`,
    '# TYPE forwarder_set_aside_points_total counter',
    ...Object.entries(setAside).map(
      ([reason, count]) => `forwarder_set_aside_points_total{reason="${reason}"} ${count}`,
    ),
    '',
  ].join('\n')
}
