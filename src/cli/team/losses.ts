// What the pipeline itself knows to be missing from the store.

import { plural } from '../../core/format/numbers.ts'
import { DAY_MS, MINUTE_MS } from '../../core/time.ts'
import { PIPELINE } from '../../stack/promql.ts'
import { type Reader, sumOf } from './reader.ts'

export type Loss = { cause: 'dropped' | 'queued' | 'set_aside'; text: string }

/** The forwarder keeps what it sets aside for this long. */
const KEPT_MS = 30 * DAY_MS

export async function readLosses(reader: Reader): Promise<Loss[]> {
  const lately = async (ms: number, query: (window: string) => string): Promise<number> =>
    (await reader.store.ask(query, { since: Date.now() - ms, ms, count: 1 }))[0]?.values[0]?.[1] ?? 0
  const setAside = (window: string): string =>
    `sum(${[PIPELINE.refusedByStore, PIPELINE.overSeriesLimit].map((counter) => `max_over_time(${counter}${window})`).join(' or ')})`
  // Only the stack's own Prometheus has the forwarder's figures. Any other store answers with nothing.
  const [dropped, queuedBytes, setAsidePoints] = await Promise.all([
    reader.lines({ by: [], query: (total, by) => total('dropped', by) }).then(sumOf),
    lately(2 * MINUTE_MS, (window) => `max(min_over_time(${PIPELINE.queueBytes}${window}))`),
    lately(KEPT_MS, setAside),
  ])
  const losses: Array<[amount: number, Loss['cause'], text: string]> = [
    [
      dropped,
      'dropped',
      `Machines dropped ${plural(dropped, 'batch', 'batches')}, each up to a second of one session. Totals lack them.`,
    ],
    [queuedBytes, 'queued', 'The forwarder has data that the store has not taken yet. Totals may lack it.'],
    [
      setAsidePoints,
      'set_aside',
      'In the last 30 days, the forwarder set points aside that were refused or over the series limit. Totals may lack them.',
    ],
  ]
  return losses.filter(([amount]) => amount > 0).map(([, cause, text]) => ({ cause, text }))
}
