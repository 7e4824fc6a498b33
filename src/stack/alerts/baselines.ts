/** Figures over days, too slow to work out every minute. Each is summed afresh from the points, late ones included. */
import { dailyPace, monthSoFar } from '../month.ts'
import { added, hitRatio, selector, series, sumOver, UNEXPECTED } from '../promql.ts'
import { VERSION_REQUESTS } from '../store.ts'

export const BASELINE_MINUTES = 15

export const VERSION = ['claude_code_version']

const SENDER_AND_MODEL = ['instance', 'model']

const DAY_OF_TOKENS = added(
  Object.fromEntries(
    (['input', 'output', 'cacheRead', 'cacheCreation'] as const).map((key) => [
      key,
      sumOver(series(key), '[24h]', SENDER_AND_MODEL),
    ]),
  ),
)

export const BASELINES = {
  // The latest hour is left out, so that a fall does not lower its own baseline.
  'hit_ratio:7d': hitRatio((key) => sumOver(series(key), '[7d] offset 1h', ['team'])),
  'version_rebuilds:7d': sumOver(series('rebuilds', UNEXPECTED), '[7d]', VERSION),
  'version_requests:7d': sumOver(selector(VERSION_REQUESTS), '[7d]', VERSION),
  'billed_usd:month': monthSoFar(['team', 'model']),
  'billed_usd:daily_pace': dailyPace(['team']),
  // Judged for each installation, since one that prices a model must not hide those that do not.
  'tokens_without_cost:24h': `sum by (model) (${DAY_OF_TOKENS} unless ${sumOver(series('cost'), '[24h]', SENDER_AND_MODEL)})`,
}

/** A baseline's latest value. A plain selector would look back only five minutes. */
export function recorded(name: keyof typeof BASELINES, ...matchers: string[]): string {
  return `last_over_time(${selector(`turnmeter:${name}`, ...matchers)}[${BASELINE_MINUTES + 5}m])`
}
