import { links, STORE_FAILING } from '../alerts/rules.ts'
import { kindOf, StoreFailure } from './store-client.ts'

/** A restart or a backup keeps the store away for minutes. A refusal does not pass by itself. */
const ALERT_AFTER_MS = { outage: 10 * 60_000, refusal: 30_000 }
/** Alertmanager resolves an alert that is not repeated within this. */
const LIFE_MS = 60_000

/** Says when the store has been failing for too long. Prometheus cannot: with its disk full, its rules see nothing new. */
export class Alarm {
  private failing: { since: number; cause: string; isOutage: boolean } | undefined

  constructor(
    private readonly grafanaUrl: string,
    private readonly log: (line: string) => void,
  ) {}

  failed(error: unknown, now: number): void {
    const last = this.failing
    const cause = error instanceof StoreFailure ? error.message : `the forwarder fails (${kindOf(error)})`
    this.failing = { since: last?.since ?? now, cause, isOutage: error instanceof StoreFailure && error.isOutage }
    if (cause !== last?.cause) this.log(`${STORE_FAILING.summary}: ${cause}.`)
  }

  succeeded(): void {
    this.failing = undefined
  }

  /** What to post to Alertmanager now, if anything. */
  alert(now: number): object | undefined {
    if (!this.failing) return undefined
    const { since, cause, isOutage } = this.failing
    if (now - since < ALERT_AFTER_MS[isOutage ? 'outage' : 'refusal']) return undefined
    const { name, audience, summary, description } = STORE_FAILING
    return {
      labels: { alertname: name, audience },
      annotations: { summary: `${summary}: ${cause}`, description, ...links(STORE_FAILING, this.grafanaUrl) },
      endsAt: new Date(now + LIFE_MS).toISOString(),
    }
  }
}
