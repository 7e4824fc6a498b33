import { gzipSync } from 'fflate'
import type { Destination } from '../../core/settings/destination.ts'
import type { Post } from '../ports.ts'
import { type Outcome, outcomeOf, type Problem, unreachable } from './reply.ts'

/** What a `Post` throws when a setting keeps it from sending at all. */
export class NotSent extends Error {
  constructor(readonly problem: Problem) {
    super(problem.error)
  }
}

/** Sends `entries` of `resourceMetrics` in one request. With none, it asks only whether the collector is there. */
export async function exportTo(post: Post, destination: Destination, entries: string[], now: number): Promise<Outcome> {
  const json = `{"resourceMetrics":[${entries.join(',')}]}`
  const isGzip = destination.gzip && entries.length > 0
  const headers = {
    'user-agent': 'turnmeter',
    ...destination.headers,
    'content-type': 'application/json',
    ...(isGzip ? { 'content-encoding': 'gzip' } : {}),
  }
  const body = isGzip ? gzipSync(new TextEncoder().encode(json), { level: 6, mtime: 0 }) : json
  try {
    return outcomeOf(await post(destination.url, headers, body, destination.timeoutMs), destination, now)
  } catch (error) {
    if (error instanceof NotSent) return { kind: 'misconfigured', problem: error.problem }
    return { kind: 'retryable', problem: unreachable(error, destination) }
  }
}
