// The costliest sessions, of the machines that have the `sessionIds` option on.
import { OVERFLOW } from '../../core/catalogue.ts'
import { SESSION_ID } from '../../stack/promql.ts'
import { AutoMap } from '../auto-map.ts'
import { shortId } from '../report/columns.ts'
import { type Line, type Reader, sumOf } from './reader.ts'
import { inOrder } from './spend.ts'

export type CostlySession = {
  id: string
  usd: number
  /** Those of the part of it that cost most. */
  labels: Line['labels']
  /** The day on which it cost most. */
  day: string
  /** What its owner runs to see why. */
  command: string
}

/** Their ids go into one query, which VictoriaMetrics limits to 16 KiB. */
const MOST_SESSIONS = 100

const isSessionId = (id: string): boolean => new RegExp(`^${SESSION_ID}$`).test(id)

/** The greatest first. */
function rankedSums(parts: Iterable<readonly [key: string, value: number]>): string[] {
  const sums = new Map<string, number>()
  for (const [key, value] of parts) sums.set(key, (sums.get(key) ?? 0) + value)
  return [...sums].sort(([keyA, a], [keyB, b]) => b - a || inOrder(keyA, keyB)).map(([key]) => key)
}

async function costliestIds(reader: Reader): Promise<string[]> {
  const lines = await reader.lines({
    by: ['session_id'],
    isOnePiece: true,
    query(total, by) {
      const sums = total('sessionCost', by, `session_id!="${OVERFLOW}"`)
      return reader.isFilteredByStore ? `topk(${MOST_SESSIONS}, ${sums})` : sums
    },
  })
  return rankedSums(lines.map(({ labels, total }) => [labels.session_id, total]))
    .filter(isSessionId)
    .slice(0, MOST_SESSIONS)
}

/** The store ranks them first, so that only the few that are shown are read by day and owner. */
export async function readSessions(reader: Reader): Promise<CostlySession[]> {
  const ids = await costliestIds(reader)
  if (ids.length === 0) return []
  const lines = await reader.lines({
    by: ['session_id', 'user', 'team', 'repository', 'workflow', 'ci'],
    isDaily: true,
    query: (total, by) => total('sessionCost', by, `session_id=~"${ids.join('|')}"`),
  })
  const bySession = new AutoMap<string, Line[]>(() => [])
  for (const line of lines) bySession.of(line.labels.session_id).push(line)
  return [...bySession]
    .filter(([id]) => ids.includes(id))
    .map(([id, own]) => {
      const { labels } = own.reduce((most, line) => (line.total > most.total ? line : most))
      const [day = ''] = rankedSums(own.flatMap(({ days }) => days))
      return { id, usd: sumOf(own), labels, day, command: `turnmeter session ${shortId(id)}` }
    })
    .sort((a, b) => b.usd - a.usd || inOrder(a.id, b.id))
}
