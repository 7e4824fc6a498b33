import { printable } from '../../core/format/text.ts'
import { HOUR_MS } from '../../core/time.ts'
import { type Point, requestOf, resourceOf } from './otlp.ts'
import type { SeriesLimit } from './series-limit.ts'
import { newName, type Shelf, timeOf } from './shelf.ts'
import { LIMITS, MAX_QUEUE_BYTES, type Shelves } from './shelves.ts'
import type { StoreClient } from './store-client.ts'

const RETRY_MS = { first: 5000, longest: 6 * HOUR_MS }
/** Posts that have queued up go to the store together, until they come to this many points. */
export const REQUEST_POINTS = 2000

type RefusedPoints = { rest: Point[]; reason: string | undefined }

type StorePort = Pick<StoreClient, 'write' | 'check' | 'lacks'>

/** Stands between the collector and the store. What it has accepted is in the store, or on a shelf. */
export class Forwarder {
  /** Points that were set aside since the start. */
  readonly setAside = { refused: 0, excess: 0 }
  private readonly retries = new Map<string, { at: number; waitMs: number }>()
  /** The limit's count starts afresh with the program, so what was over it then gets one more try. */
  private readonly excessToRetry: string[]
  private lastReceipt: number | undefined
  private turns: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly store: StorePort,
    private readonly limit: SeriesLimit,
    private readonly shelves: Shelves,
    private readonly log: (line: string) => void,
    private readonly maxQueueBytes = MAX_QUEUE_BYTES,
  ) {
    this.excessToRetry = [...shelves.excess.names()]
    this.lastReceipt = [...shelves.sent.names()].map(timeOf).at(-1)
  }

  checkRoom(): void {
    if (this.shelves.queue.bytes >= this.maxQueueBytes) throw new Error('its queue is full')
  }

  /** Resolves once the points are on the disk. If it throws, their sender must keep them. */
  async accept(points: readonly Point[]): Promise<void> {
    this.checkRoom()
    const { admitted, excess } = this.limit.split(points, Date.now())
    if (admitted.length > 0) await this.shelves.queue.put(admitted)
    if (excess.length === 0) return
    await this.shelves.excess.put(excess)
    this.report('excess', excess, 'they are over the series limit')
    await this.trim()
  }

  /** Sends the head of the queue, and answers whether there was one. */
  async forward(): Promise<boolean> {
    const { queue, unsorted } = this.shelves
    if (queue.bytes === 0) await this.inTurn(() => this.requeueForgotten())
    const names: string[] = []
    let points: Point[] = []
    for (const name of queue.names()) {
      names.push(name)
      points = points.concat(await this.read(queue, name))
      if (points.length >= REQUEST_POINTS) break
    }
    if ((await this.write(points)) !== undefined) {
      await this.inTurn(() => this.store.check())
      // Finding the bad points can take long, and the queue must not wait for that.
      await unsorted.put(points)
    }
    for (const name of names) await queue.remove(name)
    return names.length > 0
  }

  /** Does one piece of work on what was set aside, and answers whether there was any. */
  async retrySetAside(): Promise<boolean> {
    const { unsorted, refused, excess } = this.shelves
    await this.trim()
    const [post] = unsorted.names()
    const [over] = this.excessToRetry
    const due = [...refused.names()].find((name) => (this.retries.get(name)?.at ?? 0) <= Date.now())
    if (post) {
      const { rest, reason } = await this.findRefused(unsorted, post)
      await this.keepRefused(rest, post)
      if (rest.length > 0) this.report('refused', rest, `the store says "${reason}"`)
      await unsorted.remove(post)
    } else if (over) {
      await this.accept((await excess.read(over)) ?? [])
      await excess.remove(over)
      this.excessToRetry.shift()
    } else if (due) {
      await this.keepRefused((await this.findRefused(refused, due)).rest, due)
    }
    return Boolean(post ?? over ?? due)
  }

  /** One call to the store at a time, so that no write comes between a loss and its discovery. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turns.then(work)
    this.turns = result.catch(() => {})
    return result
  }

  /** A full disk damages Prometheus's log, and its next start then drops all that came after. A power cut can too. */
  private async requeueForgotten(): Promise<void> {
    const { sent, queue } = this.shelves
    const [oldest] = sent.names()
    if (!oldest || this.lastReceipt === undefined || !(await this.store.lacks(this.lastReceipt))) return
    this.log(
      `The store has lost what it took, so everything since ${new Date(timeOf(oldest)).toISOString()} is sent again.`,
    )
    for (const name of [...sent.names()]) await sent.moveTo(queue, name)
  }

  /** Answers the store's reason if it refuses the points. */
  private async write(points: readonly Point[]): Promise<string | undefined> {
    return points.length === 0 ? undefined : this.inTurn(() => this.writeNow(points))
  }

  private async writeNow(points: readonly Point[]): Promise<string | undefined> {
    await this.requeueForgotten()
    const answer = await this.store.write(requestOf(points))
    if (!answer.isTaken) return `${answer.status} ${answer.reason}`
    if (answer.receipt !== undefined) {
      await this.shelves.sent.put(points, newName(answer.receipt))
      this.lastReceipt = answer.receipt
    }
    if (answer.rejected > 0) {
      // OTLP does not say which, and forbids sending the request again.
      await this.shelves.partial.put(points).catch(() => {})
      this.report('refused', points, 'the store took only a part of their request', answer.rejected)
    }
    return undefined
  }

  /** A store that refuses everything must not be asked about every point. */
  private async findRefused(shelf: Shelf, name: string): Promise<RefusedPoints> {
    await this.inTurn(() => this.store.check())
    return this.halve(await this.read(shelf, name))
  }

  /** Stores what the store will take, and answers the points that it refuses even alone. */
  private async halve(points: Point[]): Promise<RefusedPoints> {
    const reason = await this.write(points)
    if (reason === undefined || points.length === 1) return { rest: reason === undefined ? [] : points, reason }
    const half = Math.ceil(points.length / 2)
    const [first, second] = [await this.halve(points.slice(0, half)), await this.halve(points.slice(half))]
    return { rest: first.rest.concat(second.rest), reason: first.reason ?? second.reason }
  }

  private async keepRefused(points: Point[], name: string): Promise<void> {
    const waitMs = Math.min(2 * (this.retries.get(name)?.waitMs ?? RETRY_MS.first / 2), RETRY_MS.longest)
    this.retries.delete(name)
    if (points.length === 0) return this.shelves.refused.remove(name)
    await this.shelves.refused.put(points, name)
    this.retries.set(name, { at: Date.now() + waitMs, waitMs })
  }

  private async read(shelf: Shelf, name: string): Promise<Point[]> {
    const points = await shelf.read(name)
    if (!points) this.log(`Gave up ${name}, which cannot be read.`)
    return points ?? []
  }

  private async trim(): Promise<void> {
    for (const [name, { bytes, ageMs }] of Object.entries(LIMITS)) {
      const removed = await this.shelves[name as keyof Shelves].trim(bytes, ageMs)
      if (removed > 0 && name !== 'sent') this.log(`Gave up ${removed} files of ${name}, for their age or for room.`)
    }
  }

  private report(reason: 'refused' | 'excess', points: readonly Point[], why: string, count = points.length): void {
    this.setAside[reason] += count
    const { user, team, 'service.instance.id': instance } = resourceOf((points[0] as Point).batch)
    const whose = instance ? `${user} (${instance})` : `the sums of ${team ?? 'no team'}`
    this.log(printable(`Set aside ${count} points, the first of ${whose}: ${why}.`))
  }
}
