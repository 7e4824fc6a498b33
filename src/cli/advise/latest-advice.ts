// Advice from the latest requests alone, for where it is an aside and must not take long.
import { AutoMap } from '../auto-map.ts'
import type { SettingsFile } from '../claude-settings.ts'
import { parseDay } from '../report/calendar.ts'
import { type Query, sumsOf } from '../report/query.ts'
import { type Findings, findingsOf } from './advice.ts'
import { Replay } from './replay.ts'

/** Whole days are taken, from the latest back, until there are this many of both. */
const SAMPLE = { requests: 5000, days: 7 }

/** `firstDay` is absent where the sample is all that the query selects. */
export type LatestAdvice = { findings: Findings; requests: number; lastAt: number; firstDay: string | undefined }

function firstDayOfSample(query: Query): string | undefined {
  const byDay = new AutoMap((_: string) => ({ requests: 0 }))
  for (const { day, spend } of sumsOf(query)) byDay.of(day).requests += spend.requests
  const days = [...byDay.keys()].sort().reverse()
  let requests = 0
  return days.slice(0, -1).find((day, index) => {
    requests += byDay.of(day).requests
    return requests >= SAMPLE.requests && index + 1 >= SAMPLE.days
  })
}

export function latestAdvice(query: Query, files: readonly SettingsFile[]): LatestAdvice {
  const firstDay = firstDayOfSample(query)
  const since = parseDay(firstDay ?? '') ?? query.filter.since
  const replay = new Replay({ ...query, filter: { ...query.filter, since } })
  const [requests, lastAt] = [replay.requests.length, replay.requests.at(-1)?.at ?? 0]
  return { findings: findingsOf(replay, files, query.book), requests, lastAt, firstDay }
}
