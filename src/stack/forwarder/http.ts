import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http'
import https from 'node:https'
import { buffer } from 'node:stream/consumers'

const TIMEOUT_MS = 60_000

/** Node's shared agent uses Docker's proxy, which cannot reach the stack's own services. */
const DIRECT = new http.Agent({ keepAlive: true })
const OWN_SERVICES = ['prometheus', 'alertmanager']

export type Reply = { status: number; headers: IncomingMessage['headers']; body: Buffer }

/** Posts if there is a body. Redirects are not followed. */
export async function request(
  url: URL,
  headers: OutgoingHttpHeaders,
  body?: Uint8Array | string,
  timeoutMs = TIMEOUT_MS,
): Promise<Reply> {
  const agent = url.protocol === 'http:' && OWN_SERVICES.includes(url.hostname) ? DIRECT : undefined
  const options = { method: body ? 'POST' : 'GET', headers, agent, signal: AbortSignal.timeout(timeoutMs) }
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    ;(url.protocol === 'https:' ? https : http).request(url.href, options, resolve).on('error', reject).end(body)
  })
  return { status: reply.statusCode ?? 0, headers: reply.headers, body: await buffer(reply) }
}
