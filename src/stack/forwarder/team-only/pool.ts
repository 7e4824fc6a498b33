// Team-only mode. With no series for each sender, the store can no longer tell a resent batch from a new one. So the
// pool counts each batch once, by its mark, and hands on sums that the store can again be sent any number of times.

import { randomInt, randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { METRICS } from '../../../core/catalogue.ts'
import { MINUTE_MS } from '../../../core/time.ts'
import { writeDurably } from '../durable.ts'
import { type Forwarder, REQUEST_POINTS } from '../forwarder.ts'
import { type Point, pointsOf, resourceOf, type Sample } from '../otlp.ts'
import { timeOf } from '../shelf.ts'
import type { Shelves } from '../shelves.ts'
import { Counted, type Mark, markOf } from './counted.ts'
import { type Share, Sums, shareOf, stampedIn } from './shares.ts'

/** The name carries the format's version. */
const FOLDER = 'team-only-v1'

/** Bounds the memory that one release takes, as in a backfill. */
const MOST_SUMS = 100_000

export type Mode = {
  isOn: boolean
  /** Those that keep their names, in lower case. */
  repositories: readonly string[]
  /** How long posts are gathered before they are summed. */
  periodMs: number
}

/** A release, written down before any of it is carried out, so that a kill cannot lose it or change it. */
type Release = { marks: Mark[]; sums: Sample[] }

/** The test points of `smoke` and of the mod name no user, and must reach the store as they are to test it. */
const isProbe = ({ metric, batch }: Point): boolean => metric.name === METRICS.probe.name && !resourceOf(batch).user

export class Pool {
  private readonly counted: Counted
  private readonly paths: Record<'waiting' | 'release' | 'isOn', string>

  private constructor(
    folder: string,
    private readonly forwarder: Pick<Forwarder, 'accept' | 'checkRoom'>,
    private readonly mode: Mode,
    private readonly log: (line: string) => void,
  ) {
    this.counted = new Counted(join(folder, 'counted'))
    this.paths = { waiting: join(folder, 'waiting'), release: join(folder, 'release.json'), isOn: join(folder, 'on') }
    mkdirSync(this.paths.waiting, { recursive: true })
    for (const name of readdirSync(this.paths.waiting)) {
      if (!name.endsWith('.json')) rmSync(join(this.paths.waiting, name))
    }
  }

  /** Answers undefined for a forwarder that has never been in team-only mode, and is not now. */
  static async open(
    dataFolder: string,
    mode: Mode,
    { forwarder, shelves, log }: { forwarder: Pool['forwarder']; shelves: Shelves; log: Pool['log'] },
  ): Promise<Pool | undefined> {
    const folder = join(dataFolder, FOLDER)
    if (!mode.isOn && !existsSync(folder)) return undefined
    const pool = new Pool(folder, forwarder, mode, log)
    pool.counted.forgetOld(Date.now())
    if (!mode.isOn) await rm(pool.paths.isOn, { force: true })
    else if (!existsSync(pool.paths.isOn)) await pool.switchOn(shelves)
    return pool
  }

  /** Resolves once the points are on the disk. If it throws, their sender must keep them. */
  async accept(points: readonly Point[], now: number): Promise<void> {
    if (!this.mode.isOn) return this.passOn(points)
    this.forwarder.checkRoom()
    const probes = points.filter(isProbe)
    if (probes.length > 0) await this.forwarder.accept(probes)
    const stamped = stampedIn(points.filter((point) => !isProbe(point)))
    if (stamped.length === 0) return
    // A post that only just missed the end of its minute is released with that minute.
    const newest = stamped.reduce((latest, { time }) => Math.max(latest, time), now - this.graceMs)
    const shares = stamped.map((one) => shareOf(one, this.mode.repositories))
    await writeDurably(
      join(this.paths.waiting, `${Math.min(newest, now)}-${randomUUID()}.json`),
      JSON.stringify(shares),
    )
  }

  /** Hands on the sums of the posts whose period is over, and answers whether there were any. One call at a time. */
  async release(now: number): Promise<boolean> {
    await this.finishRelease()
    const { periodMs, isOn } = this.mode
    const end = isOn ? Math.floor((now - this.graceMs) / periodMs) * periodMs : Infinity
    const [sums, marks, taken] = [new Sums(), new Map<string, Mark>(), [] as string[]]
    // A post from the future is from before the clock was set back.
    for (const name of this.waiting().filter((name) => timeOf(name) < end || timeOf(name) > now + periodMs)) {
      for (const { mark, samples } of await this.read(name)) {
        if (marks.has(mark.digest) || this.counted.has(mark)) continue
        marks.set(mark.digest, mark)
        for (const sample of samples) sums.add(sample)
      }
      taken.push(name)
      if (sums.size >= MOST_SUMS) break
    }
    if (marks.size > 0) {
      await writeDurably(
        this.paths.release,
        JSON.stringify(this.timed({ marks: [...marks.values()], sums: sums.all() })),
      )
      await this.finishRelease()
      this.counted.forgetOld(now)
    }
    // One that a kill leaves here is only a repeat.
    for (const name of taken) await rm(join(this.paths.waiting, name))
    return taken.length > 0
  }

  private get graceMs(): number {
    return this.mode.periodMs / 6
  }

  /**
   * Gives each minute's sums a millisecond of that minute which no release has used, since the store keeps one value
   * for each. It is drawn at random, or it would show which sums came late, and so from one machine.
   */
  private timed({ marks, sums }: Release): Release {
    const times = new Map<number, number>()
    for (const minute of new Set(sums.map(({ time }) => time))) {
      // A range in PromQL leaves out its first millisecond, so sums at midnight would count for the day before.
      const draw = (): number => minute + randomInt(1, MINUTE_MS)
      let time = draw()
      while (this.counted.has(markOf(time, 'sums'))) time = draw()
      times.set(minute, time)
    }
    return {
      marks: [...marks, ...[...times.values()].map((time) => markOf(time, 'sums'))],
      sums: sums.map((sum) => ({ ...sum, time: times.get(sum.time) as number })),
    }
  }

  /** Each step can be done again. */
  private async finishRelease(): Promise<void> {
    if (!existsSync(this.paths.release)) return
    const { marks, sums }: Release = JSON.parse(await readFile(this.paths.release, 'utf8'))
    for (let start = 0; start < sums.length; start += REQUEST_POINTS) {
      await this.forwarder.accept(pointsOf(sums.slice(start, start + REQUEST_POINTS)))
    }
    await this.counted.add(marks)
    await rm(this.paths.release)
  }

  /** The restart that switches the mode on cuts off answers, and those senders resend what is already on a shelf. */
  private async switchOn(shelves: Shelves): Promise<void> {
    const marks: Mark[][] = []
    for (const shelf of Object.values(shelves)) {
      for (const name of shelf.names()) marks.push(stampedIn((await shelf.read(name)) ?? []).map(({ mark }) => mark))
    }
    await this.counted.add(marks.flat())
    await writeDurably(this.paths.isOn, '')
  }

  /** Once the mode is off, what is in a sum must not be stored again under its sender's name. */
  private async passOn(points: readonly Point[]): Promise<void> {
    if (this.waiting().length > 0) throw new Error('the last sums of team-only mode are not yet queued')
    await this.forwarder.accept(stampedIn(points).flatMap((one) => (this.counted.has(one.mark) ? [] : one.points)))
  }

  private waiting(): string[] {
    return readdirSync(this.paths.waiting)
      .filter((name) => name.endsWith('.json'))
      .sort()
  }

  private async read(name: string): Promise<Share[]> {
    const text = await readFile(join(this.paths.waiting, name), 'utf8')
    try {
      return JSON.parse(text)
    } catch {
      this.log(`Gave up ${name}, which cannot be read.`)
      return []
    }
  }
}
