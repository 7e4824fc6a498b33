import { gzipSync } from 'fflate'
import { messageOf } from '../../core/format/text.ts'
import type { Destination } from '../../core/settings/destination.ts'
import type { Post, Reply } from '../ports.ts'

/** Why delivery failed, in words that hold no secret and nothing that the server wrote. */
export type Problem = { error: string; fix: string; status?: number | undefined }

export type Outcome = { date?: number | undefined } & (
  | { kind: 'accepted'; rejectedPoints: number }
  /** OTLP says to try again. */
  | { kind: 'retryable'; problem: Problem; retryAfterMs?: number | undefined }
  /** The address or the credentials are wrong, and the data is not at fault. */
  | { kind: 'misconfigured'; problem: Problem }
  /** OTLP says never to send this request again. */
  | { kind: 'refused'; problem: Problem }
)

/** What a `Post` throws when it will not use the proxy that a repository has set in the variable `message`. */
export class UnsafeRoute extends Error {}

const RETRYABLE = [429, 502, 503, 504]
const WAITING = 'The data is kept, and sent once the collector answers.'

function retryAfterMs(header: string | undefined, date: number | undefined, now: number): number | undefined {
  const ms = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - (date ?? now)
  return ms >= 0 ? ms : undefined
}

function rejectedPoints(text: string): number {
  try {
    return Number(JSON.parse(text).partialSuccess?.rejectedDataPoints ?? 0)
  } catch {
    return 0
  }
}

function judge({ status, headers, text }: Reply, destination: Destination, now: number): Outcome {
  const date = Date.parse(headers.date ?? '') || undefined
  const problem = (fix: string, error = `the collector answered ${status}`): Problem => ({ error, fix, status })
  const wrong = (fix: string, error?: string): Outcome => ({ kind: 'misconfigured', problem: problem(fix, error) })
  const checkUrl = `${destination.urlSetting} must name an OTLP/HTTP receiver, usually on port 4318.`
  if (status >= 200 && status < 300) {
    // A captive portal or a login page says 200 to anything.
    if (/^\s*</.test(text) || headers['content-type']?.includes('html')) {
      return wrong(`Sign in to the network if it asks. ${checkUrl}`, 'a web page answered in place of the collector')
    }
    return { kind: 'accepted', date, rejectedPoints: rejectedPoints(text) }
  }
  if (RETRYABLE.includes(status) || status === 408) {
    const wait = retryAfterMs(headers['retry-after'], date, now)
    return { kind: 'retryable', date, problem: problem(WAITING), retryAfterMs: wait }
  }
  if (status < 400) return wrong(`Redirects are not followed. ${destination.urlSetting} must give the final address.`)
  if (status === 401 || status === 403) return wrong(`${destination.headersSetting} must hold a valid token.`)
  if (status === 407) return wrong('Give the proxy its login in HTTPS_PROXY, or list the collector in NO_PROXY.')
  if (status === 404 || status === 405) return wrong(checkUrl)
  if (status === 415) return wrong('The receiver must take OTLP as JSON: put an OpenTelemetry Collector before it.')
  return { kind: 'refused', date, problem: problem(`${checkUrl} Its log has the reason.`) }
}

/** The error's own text can hold the URL's query, so only its kind is kept. */
function unreachable(error: unknown, destination: Destination): Problem {
  const message = messageOf(error).replaceAll(destination.url, '')
  if (/cert|self.signed|issuer/i.test(message)) {
    return { error: "the collector's certificate is not trusted", fix: "Name its CA's file in NODE_EXTRA_CA_CERTS." }
  }
  if (/time(d)?.?out|within|abort/i.test(message))
    return { error: 'the collector did not answer in time', fix: WAITING }
  const code = /\b(E[A-Z_]{4,}|Connection[A-Z]\w+)\b/.exec(message)?.[0]
  return {
    error: `the collector cannot be reached${code ? ` (${code})` : ''}`,
    fix: `${WAITING} ${destination.urlSetting} must name its OTLP/HTTP port, usually 4318.`,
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
  const body = isGzip ? gzipSync(new TextEncoder().encode(json), { level: 1, mtime: 0 }) : json
  try {
    return judge(await post(destination.url, headers, body, destination.timeoutMs), destination, now)
  } catch (error) {
    if (!(error instanceof UnsafeRoute)) return { kind: 'retryable', problem: unreachable(error, destination) }
    const fix =
      'A session in another folder sends the data. If the proxy is yours, set it in your user settings or shell instead.'
    return {
      kind: 'misconfigured',
      problem: { error: `a repository's settings name a proxy in ${error.message}`, fix },
    }
  }
}
