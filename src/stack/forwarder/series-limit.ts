import { METRICS, UNATTENDED } from '../../core/catalogue.ts'
import { hash } from '../../core/hash.ts'
import { DAY_MS } from '../../core/time.ts'
import { ROLLUP_PREFIX } from '../rollups.ts'
import { DRILL_DOWN_PREFIX } from '../store.ts'
import { type Batch, type Point, resourceOf, seriesOf } from './otlp.ts'

const WINDOW_MS = DAY_MS
/** As multiples of one installation's limit. A sender can make up installations, and users too. */
const PER_USER = 5
const IN_ALL = 100

/**
 * These have budgets of their own, so that many subagents or sessions never crowd out their owner's totals, and a
 * point is not admitted while its roll-up, which the dashboards read in its place, is set aside.
 */
const FAMILIES = [DRILL_DOWN_PREFIX, METRICS.sessionCost.name, ROLLUP_PREFIX]

/** Bounds the series that a sender can write to in a day. One that it has begun that day always goes on. */
export class SeriesLimit {
  private readonly known = new Set<number>()
  private readonly counts = new Map<string, number>()
  private since = 0

  constructor(private readonly limit: number) {}

  split(points: readonly Point[], now: number): { admitted: Point[]; excess: Point[] } {
    if (now - this.since >= WINDOW_MS) {
      this.since = now
      this.known.clear()
      this.counts.clear()
    }
    const budgets = new Map<Batch, Array<[string, number]>>()
    const parts = { admitted: [] as Point[], excess: [] as Point[] }
    for (const point of points) {
      if (!budgets.has(point.batch)) budgets.set(point.batch, this.budgetsOf(point.batch))
      parts[this.admit(point, budgets.get(point.batch) ?? []) ? 'admitted' : 'excess'].push(point)
    }
    return parts
  }

  private budgetsOf(batch: Batch): Array<[name: string, limit: number]> {
    const { user, ci, 'service.instance.id': instance } = resourceOf(batch)
    const all: [string, number] = ['all', IN_ALL * this.limit]
    // The sums of team-only mode are of no one sender.
    if (instance === undefined) return [all]
    // Every job is an installation, and all of them are one user.
    const isJob = ci === 'true' || user === UNATTENDED
    return [
      [`instance ${hash(instance)}`, this.limit],
      isJob ? ['jobs', (IN_ALL / 2) * this.limit] : [`user ${hash(user ?? '')}`, PER_USER * this.limit],
      all,
    ]
  }

  private admit(point: Point, budgets: Array<[string, number]>): boolean {
    const series = hash(seriesOf(point))
    if (this.known.has(series)) return true
    const family = FAMILIES.findIndex((prefix) => point.metric.name.startsWith(prefix))
    const used = (name: string): number => this.counts.get(`${family} ${name}`) ?? 0
    if (budgets.some(([name, limit]) => used(name) >= limit)) return false
    for (const [name] of budgets) this.counts.set(`${family} ${name}`, used(name) + 1)
    this.known.add(series)
    return true
  }
}
