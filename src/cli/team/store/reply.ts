// What a store's reply means. Anything short of a whole answer is a fault, since a total made from it would be too low.
import type { HttpReply } from './send.ts'

/** Prometheus's envelope, and the mark that a VictoriaMetrics cluster adds while one of its nodes is down. */
type Envelope = { status?: string; data?: unknown; error?: string; warnings?: unknown[]; isPartial?: boolean }

const CHECK_URL = 'Give the address of its PromQL API, without /api/v1/query.'

function envelopeIn(text: string): Envelope | undefined {
  try {
    return JSON.parse(text) ?? undefined
  } catch {
    return undefined
  }
}

function failureText(failure: string): string {
  if (failure === 'timeout') return 'did not answer in time. Ask for a shorter period, or raise --timeout.'
  if (failure === 'too large') return 'sent an answer of over 256 MiB. Ask for a shorter period, or for one team.'
  const hint = /CERT|SIGN/.test(failure) ? ' For a private authority, set NODE_EXTRA_CA_CERTS.' : ''
  return `cannot be reached, or broke off its answer (${failure}).${hint}`
}

function statusText(status: number, said: string | undefined): string {
  if (status === 401 || status === 403)
    return `refuses the login (${status}). Put a token that may query in TURNMETER_QUERY_TOKEN or --token-file. The ingest token cannot.`
  if (status < 400) return `redirects (${status}), perhaps to a login page or to https. Redirects are not followed.`
  if (status === 404 || status === 405) return `answers ${status}. ${CHECK_URL}`
  return said ? `answers ${status}: ${said}` : `answers ${status}.`
}

/** A `fault` goes on from the words "The store". */
export function dataIn(reply: HttpReply): { data: unknown } | { fault: string } {
  if ('failure' in reply) return { fault: failureText(reply.failure) }
  const { status, text } = reply
  const [envelope, isHtml] = [envelopeIn(text), text.trimStart().startsWith('<')]
  if (status >= 300) return { fault: statusText(status, envelope?.error ?? (isHtml ? undefined : text.trim())) }
  if (isHtml) return { fault: `answers with a web page. ${CHECK_URL}` }
  if (envelope?.status === 'error') return { fault: `answers with an error: ${envelope.error}` }
  if (envelope?.status !== 'success') return { fault: `gave no PromQL answer, or only a part of one. ${CHECK_URL}` }
  if (envelope.isPartial || status !== 200)
    return { fault: 'has only a partial answer, so totals would be too low. Try again once all its nodes are up.' }
  if (envelope.warnings?.length) return { fault: `warns that its answer may not be whole: ${envelope.warnings[0]}` }
  return { data: envelope.data }
}
