// Senders' batches as nameless shares of a minute, and their sums.
import { MINUTE_MS } from '../../../core/time.ts'
import { type Batch, type Point, resourceOf, type Sample, sampleOf, timeIn } from '../otlp.ts'
import { type Mark, markOf } from './counted.ts'
import { isSummed, sharedLabels } from './labels.ts'

/** One sender's points of one millisecond. A sender never uses that millisecond again but to resend them unchanged. */
type Stamped = { mark: Mark; time: number; points: Point[] }

/** The same without all that tells senders apart. Each sample's time is the start of its minute. */
export type Share = { mark: Mark; samples: Sample[] }

export function stampedIn(points: readonly Point[]): Stamped[] {
  const found = new Map<Batch, Map<number, Stamped>>()
  for (const point of points) {
    const [byTime, time] = [found.get(point.batch) ?? new Map<number, Stamped>(), timeIn(point)]
    found.set(point.batch, byTime)
    if (!byTime.has(time)) {
      byTime.set(time, { mark: markOf(time, Object.entries(resourceOf(point.batch)).sort()), time, points: [] })
    }
    byTime.get(time)?.points.push(point)
  }
  return [...found.values()].flatMap((byTime) => [...byTime.values()])
}

export function shareOf({ mark, time, points }: Stamped, repositories: readonly string[]): Share {
  const samples = points
    .flatMap((point) => (isSummed(point.metric.name) ? (sampleOf(point) ?? []) : []))
    .map((sample) => ({
      ...sample,
      // A sender can choose its own service's name, with OTEL_SERVICE_NAME.
      resource: { 'service.name': 'turnmeter', ...sharedLabels(sample.resource, repositories) },
      labels: sharedLabels(sample.labels, repositories),
      time: time - (time % MINUTE_MS),
    }))
  return { mark, samples }
}

/** One sample for each series and minute. */
export class Sums {
  private readonly sums = new Map<string, Sample>()

  get size(): number {
    return this.sums.size
  }

  add(sample: Sample): void {
    const key = JSON.stringify([sample.time, sample.resource, sample.metric.name, sample.labels, sample.bounds])
    const held = this.sums.get(key)?.amounts
    this.sums.set(key, { ...sample, amounts: sample.amounts.map((amount, at) => amount + (held?.[at] ?? 0)) })
  }

  /** In an order that says nothing of how they came. */
  all(): Sample[] {
    return [...this.sums.keys()].sort().map((key) => this.sums.get(key) as Sample)
  }
}
