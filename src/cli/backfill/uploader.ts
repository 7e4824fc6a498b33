// Gets batches to the collector with the mod's own delivery, and waits out what can be waited out.
import { rm } from 'node:fs/promises'
import { duration } from '../../core/format/numbers.ts'
import { CollectorClient, Unavailable } from '../../export/delivery/collector-client.ts'
import { deliverBatches, type Fate } from '../../export/delivery/deliver-batches.ts'
import { type Clock, type Post, sleep } from '../../export/ports.ts'
import { MAX_AGE_MS } from '../../export/spool/backlog.ts'
import type { Health } from '../../export/spool/health.ts'
import { type Batch, Spool } from '../../export/spool/spool.ts'
import { Refusal } from '../errors.ts'
import { readOnlyFiles } from '../node-ports.ts'
import { warn } from '../streams.ts'
import { USUAL_SERIES_LIMIT } from './series-budget.ts'
import type { Setup } from './setup.ts'

/** The stack's collector sends this with each reply. Release 0.1.0's does not, and discards points over 22 days old. */
const BACKFILL_HEADER = 'turnmeter-backfill'
/** With waits that double from a second, these take up to 15 seconds. */
const MOST_FAILURES = 5
/** A longer `Retry-After` ends the run, and the next one goes on. */
const LONGEST_WAIT_MS = 10 * 60_000
const MOST_ASKED_WAITS = 20
const TELL_WAIT_MS = 10_000
const SPOOLED_AT_ONCE = 50

const clock: Clock = {
  now: Date.now,
  after(ms, callback) {
    const timer = setTimeout(callback, ms)
    return { cancel: () => clearTimeout(timer) }
  },
}

export class Uploader {
  /** Whether the receiver has said that it takes a backfill. */
  isConfirmed = false
  seriesLimit = USUAL_SERIES_LIMIT
  /** Of the bodies that were posted. */
  bytes = 0
  private readonly client: CollectorClient

  /** `shared` is what the machine's sessions know of the destination. */
  constructor({ post, destination }: Setup, { retryAt, gzipRefusedAt }: Health) {
    const watched: Post = async (url, headers, body, timeoutMs) => {
      this.bytes += Buffer.byteLength(body)
      const reply = await post(url, headers, body, timeoutMs)
      const said = reply.headers[BACKFILL_HEADER]
      this.isConfirmed ||= said !== undefined
      this.seriesLimit = Number(/\bseries=(\d+)/.exec(said ?? '')?.[1] ?? this.seriesLimit)
      return reply
    }
    const unshared = { read: async () => undefined, write: async () => {} }
    this.client = new CollectorClient(watched, clock, destination, { retryAt, gzipRefusedAt }, unshared)
  }

  /** On the collector's clock, once it has answered. */
  now(): number {
    return this.client.now()
  }

  /** Why the collector last refused something, and the fix. */
  get problem(): string {
    const { error = 'the collector took only a part of the points', fix = 'Its log has the reason.' } =
      this.client.health.lastProblem ?? {}
    // Nothing is sent by itself later, as it is for the mod.
    return `${error}. ${fix.replace(/The data is kept[^.]*\. ?/, '')}`.trim()
  }

  /** Sends no points. */
  greet(): Promise<void> {
    return this.patiently(() => this.client.check())
  }

  /** Fills `fates` as they become known, so that those before a failure are kept. */
  deliver(batches: readonly Batch[], fates: Map<Batch, Fate>): Promise<void> {
    return this.patiently(() =>
      deliverBatches(
        this.client,
        batches.filter((batch) => !fates.has(batch)),
        async (done, fate) => {
          for (const batch of done) fates.set(batch, fate)
        },
      ),
    )
  }

  /** Delivers what sessions have left for this destination, as the next one would. Answers how many batches. */
  async emptySpool(folder: string): Promise<number> {
    const spool = new Spool({ ...readOnlyFiles, remove: (path) => rm(path) }, folder)
    let delivered = 0
    for await (const hour of spool.hours()) {
      const due = hour.filter(({ time }) => time <= this.now() + 60_000 && time > this.now() - MAX_AGE_MS)
      while (due.length > 0) {
        const read = await Promise.all(due.splice(0, SPOOLED_AT_ONCE).map((spooled) => spool.read(spooled)))
        const [batches, fates] = [read.filter((batch) => typeof batch !== 'string'), new Map<Batch, Fate>()]
        if (batches.length > 0) await this.deliver(batches, fates)
        for (const [batch, fate] of fates) if (fate === 'delivered' && (await spool.remove(batch))) delivered++
      }
    }
    return delivered
  }

  private async patiently(work: () => Promise<void>): Promise<void> {
    const { client } = this
    for (let failures = 1; ; failures++) {
      const waitMs = client.waitMs()
      if (waitMs > LONGEST_WAIT_MS) throw new Refusal(`the collector asks for a wait of ${duration(waitMs)}.`)
      if (waitMs > TELL_WAIT_MS) warn(`Waiting ${duration(waitMs)}, as the collector asks.`)
      if (waitMs > 0) await sleep(clock, waitMs + 1)
      try {
        return await work()
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error
        const most = (client.health.retryAt ?? 0) > Date.now() ? MOST_ASKED_WAITS : MOST_FAILURES
        if (!client.isTransient || failures >= most) throw new Refusal(this.problem)
      }
    }
  }
}
