// Gets a run of batches to the collector. When it refuses them, finds out by experiment who is at fault.
import { encode } from '../batch/encoder.ts'
import type { Batch } from '../spool/spool.ts'
import type { CollectorClient } from './collector-client.ts'
import type { Failure } from './reply.ts'

/** `rejected` is lost, wholly or in part. `kept` is refused for now, and stays in the spool. */
export type Fate = 'delivered' | 'rejected' | 'kept'

/** The statuses that blame what was sent. Any other is the server's own failure, however often it comes. */
const BLAMING = [400, 413, 422]

/** Calls `done` for each run of batches whose fate is known. Throws `Unavailable` when nothing can be sent for now. */
export async function deliverBatches(
  client: CollectorClient,
  batches: Batch[],
  done: (batches: Batch[], fate: Fate) => Promise<void>,
): Promise<void> {
  /** Answers the refusal, or nothing if the batches were taken. */
  const attempt = async (): Promise<Failure | undefined> => {
    const outcome = await client.exchange(batches.map(({ json }) => json))
    if (outcome.kind === 'refused') return outcome
    client.settle(outcome)
    await done(batches, outcome.kind === 'accepted' && outcome.rejectedPoints > 0 ? 'rejected' : 'delivered')
    return undefined
  }
  if (!(await attempt())) return
  await checkControl(client)
  const refusal = await attempt()
  if (!refusal) return
  if (batches.length > 1) {
    const half = Math.ceil(batches.length / 2)
    await deliverBatches(client, batches.slice(0, half), done)
    return deliverBatches(client, batches.slice(half), done)
  }
  client.noteProblem(refusal.problem)
  if (!isBlaming(refusal)) return done(batches, 'kept')
  // Two of each in a row, so that servers that take turns behind one address do not frame a batch.
  await checkControl(client)
  await checkControl(client)
  for (let more = 0; more < 2; more++) {
    const again = await attempt()
    if (!again) return
    if (!isBlaming(again)) return done(batches, 'kept')
  }
  await checkControl(client)
  return done(batches, 'rejected')
}

function isBlaming({ problem }: Failure): boolean {
  return BLAMING.includes(problem.status ?? 0)
}

/**
 * Sends a point that cannot be at fault, and throws unless it is taken. An empty export would not do: it is never
 * compressed, and reaches no store.
 */
async function checkControl(client: CollectorClient): Promise<void> {
  const resource = { 'service.name': 'turnmeter', 'service.instance.id': 'probe' }
  const control = [
    await encode({ time: client.now(), resource, measurements: [{ metric: 'probe', value: 1, attributes: {} }] }),
  ]
  let outcome = await client.exchange(control)
  if (outcome.kind === 'refused' && client.usesGzip) {
    outcome = await client.exchange(control, false)
    if (outcome.kind === 'accepted') client.stopGzip()
  }
  client.settle(outcome)
}
