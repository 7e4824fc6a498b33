import type { PlanUse } from '../../core/billing.ts'
import type { Prefix } from '../../core/cache/rebuild.ts'
import type { Level } from '../../core/plan/reading.ts'
import type { PricedRequest } from '../../core/price/price-book.ts'
import type { Timings } from '../../export/batch/measurements.ts'

/** What the meter tells its listeners: a priced request, with what only a running session knows of it. */
export type Entry = PricedRequest &
  Timings & {
    plan: PlanUse
    /** The plan's windows, where they have changed or a minute has passed. */
    limits?: Level[] | undefined
    turnId?: string | undefined
    /** What a step left in its loop's cache. */
    prefix?: Prefix | undefined
  }
