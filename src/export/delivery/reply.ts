// What a reply, or the lack of one, means for the data that was sent.
import { messageOf } from '../../core/format/text.ts'
import type { Destination } from '../../core/settings/destination.ts'
import type { Reply } from '../ports.ts'

/** Why delivery failed, in words that hold no secret and nothing that the server wrote. */
export type Problem = { error: string; fix: string; status?: number | undefined }

export type Failure =
  /** OTLP says to try again. */
  | { kind: 'retryable'; problem: Problem; retryAfterMs?: number | undefined }
  /** The address or the credentials are wrong, and the data is not at fault. */
  | { kind: 'misconfigured'; problem: Problem }
  /** The data may be at fault, or its compression, or the server. */
  | { kind: 'refused'; problem: Problem }

/** Only an acceptance has the collector's `date`. An error page can come from a cache or a box with no clock. */
export type Outcome = { kind: 'accepted'; rejectedPoints: number; date?: number | undefined } | Failure

export const RETRYABLE = [408, 429, 502, 503, 504]
const WAITING = 'The data is kept, and sent once the collector answers.'

export const NO_ANSWER: Problem = { error: 'the collector did not answer in time', fix: WAITING }

export function retryAfterMs(header: string | undefined, now: number): number | undefined {
  const ms = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - now
  return ms >= 0 ? ms : undefined
}

/**
 * How many points a 2xx reply rejects, or undefined if it is not OTLP's: a portal says 200 to anything.
 * A collector answers JSON with at most `partialSuccess` in it. Prometheus and others answer nothing, or protobuf.
 */
function rejectedPoints({ headers, text }: Reply): number | undefined {
  const type = headers['content-type'] ?? ''
  if (type.includes('html')) return undefined
  if (type.includes('protobuf') || text.trim() === '') return 0
  try {
    const answer = JSON.parse(text)
    if (JSON.stringify(answer) !== '{}' && !('partialSuccess' in answer || 'partial_success' in answer))
      return undefined
    return Number(answer.partialSuccess?.rejectedDataPoints ?? answer.partial_success?.rejected_data_points ?? 0)
  } catch {
    return undefined
  }
}

export function outcomeOf(reply: Reply, destination: Destination, now: number): Outcome {
  const { status, headers } = reply
  const date = Date.parse(headers.date ?? '') || undefined
  const problem = (fix: string, error = `the collector answered ${status}`): Problem => ({ error, fix, status })
  const wrong = (fix: string): Outcome => ({ kind: 'misconfigured', problem: problem(fix) })
  const checkUrl = `${destination.urlSetting} must name an OTLP/HTTP receiver, usually on port 4318.`
  if (status >= 200 && status < 300) {
    const rejected = rejectedPoints(reply)
    if (rejected !== undefined) return { kind: 'accepted', date, rejectedPoints: rejected }
    const fix = `Sign in to the network if it asks. ${checkUrl}`
    return {
      kind: 'retryable',
      problem: problem(fix, 'a web page or another service answered in place of the collector'),
    }
  }
  if (RETRYABLE.includes(status)) {
    return {
      kind: 'retryable',
      problem: problem(WAITING),
      retryAfterMs: retryAfterMs(headers['retry-after'], date ?? now),
    }
  }
  if (status < 400) return wrong(`Redirects are not followed. ${destination.urlSetting} must give the final address.`)
  if (status === 401 || status === 403) return wrong(`${destination.headersSetting} must hold a valid token.`)
  if (status === 407) return wrong('Give the proxy its login in HTTPS_PROXY, or list the collector in NO_PROXY.')
  if (status === 404 || status === 405) return wrong(checkUrl)
  const needsJson = 'The receiver must take OTLP as JSON: put an OpenTelemetry Collector before it.'
  return { kind: 'refused', problem: problem(status === 415 ? needsJson : `${checkUrl} Its log has the reason.`) }
}

/** The error's own text can hold the URL's query, so only its kind is kept. A host's name says nothing of the kind. */
export function unreachable(error: unknown, destination: Destination): Problem {
  const { hostname } = new URL(destination.url)
  const words = messageOf(error).split(/\s+/)
  const message = words
    .filter((word) => !/\w\.\w|:\/\//.test(word) && word.replace(/^\W|\W+\d*$/g, '') !== hostname)
    .join(' ')
  if (/cert|self.signed|issuer|UNABLE_TO_VERIFY/i.test(message)) {
    return { error: "the collector's certificate is not trusted", fix: "Name its CA's file in NODE_EXTRA_CA_CERTS." }
  }
  if (/time(d)?.?out|within|abort/i.test(message)) return NO_ANSWER
  const code = /\b(E[A-Z_]{4,}|Connection[A-Z]\w+)\b/.exec(message)?.[0]
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    const fix = `${WAITING} Check the name in ${destination.urlSetting.replace('The ', 'the ')}, and your VPN.`
    return { error: `the collector's name cannot be looked up (${code})`, fix }
  }
  return {
    error: `the collector cannot be reached${code ? ` (${code})` : ''}`,
    fix: `${WAITING} ${destination.urlSetting} must name its OTLP/HTTP port, usually 4318.`,
  }
}
