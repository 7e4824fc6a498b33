import { toBatch } from '../../export/batch/outbox.ts'
import type { Fate } from '../../export/delivery/deliver-batches.ts'
import type { Batch } from '../../export/spool/spool.ts'
import { Refusal } from '../errors.ts'
import { withProgress } from '../streams.ts'
import { REQUEST_POINTS } from './batches.ts'
import type { KeptBatch, Ledger } from './ledger.ts'
import type { Plan } from './plan.ts'
import type { Uploader } from './uploader.ts'

export type Sending = { fates: Map<KeptBatch, Fate>; problem: string | undefined }

function requestsOf(batches: readonly KeptBatch[]): KeptBatch[][] {
  const requests: KeptBatch[][] = []
  let points = Infinity
  for (const batch of batches) {
    points += batch.measurements.length
    if (points > REQUEST_POINTS) {
      requests.push([])
      points = batch.measurements.length
    }
    requests.at(-1)?.push(batch)
  }
  return requests
}

/** Ends at the first failure, or at the first new batch that is refused: a store that finds one too old does the rest. */
export async function send(plan: Plan, ledger: Ledger, uploader: Uploader, destination: string): Promise<Sending> {
  const sending: Sending = { fates: new Map(), problem: undefined }

  async function post(batches: KeptBatch[]): Promise<boolean> {
    const encoded = await Promise.all(batches.map(toBatch))
    const number = ledger.add({ at: uploader.now(), destination, isConfirmed: uploader.isConfirmed, batches })
    const known = new Map<Batch, Fate>()
    const fates = (): Fate[] => encoded.map((batch) => known.get(batch) ?? 'kept')
    try {
      await uploader.deliver(encoded, known)
    } finally {
      for (const [index, fate] of fates().entries()) sending.fates.set(batches[index] as KeptBatch, fate)
      ledger.settle(number, { at: uploader.now(), fates: fates() })
    }
    const isTaken = fates().every((fate) => fate === 'delivered')
    if (!isTaken) sending.problem = uploader.problem
    return isTaken
  }

  const [repeats, fresh] = [requestsOf(plan.repeats), requestsOf(plan.fresh)]
  await withProgress(async (onProgress) => {
    const tell = () => onProgress(sending.fates.size / (plan.repeats.length + plan.fresh.length))
    try {
      for (const requests of [repeats, fresh]) {
        for (const request of requests) {
          await tell()
          if (!(await post(request))) break
        }
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      sending.problem = error.message
    }
  }, 'Sending history')
  return sending
}
