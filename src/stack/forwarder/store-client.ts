import type { IncomingHttpHeaders } from 'node:http'
import { gzipSync } from 'node:zlib'
import { messageOf } from '../../core/format/text.ts'
import { HOUR_MS } from '../../core/time.ts'
import { RETRYABLE, retryAfterMs } from '../../export/delivery/reply.ts'
import { type Reply, request } from './http.ts'
import { readingRequest, rejectedIn } from './otlp.ts'

/** The store takes nothing for now. `isOutage` where that can pass by itself, as in a restart. */
export class StoreFailure extends Error {
  constructor(
    message: string,
    readonly isOutage = false,
    readonly retryAfterMs = 0,
  ) {
    super(message)
  }
}

/** An error's code, such as ENOSPC, which unlike its text is the same each time. */
export function kindOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? messageOf(error)
}

/** `rejected` is how many points a store that took the rest says it did not. Only Prometheus gives a `receipt`. */
export type Answer =
  { isTaken: true; rejected: number; receipt?: number } | { isTaken: false; status: number; reason: string }

const RECEIPT = 'forwarder_receipt'
const PROMETHEUS_OTLP = /\/api\/v1\/otlp\/*$/

/**
 * Writes to the store. Prometheus answers 200 to a write that its full disk has lost, so each write to it carries
 * one more point, a receipt, which is then asked for. It commits a request whole or not at all.
 */
export class StoreClient {
  private lastReceiptAt = 0

  private readonly isPrometheus: boolean

  constructor(
    private readonly url: URL,
    private readonly headers: () => IncomingHttpHeaders,
  ) {
    this.isPrometheus = PROMETHEUS_OTLP.test(url.pathname)
  }

  write(data: Uint8Array): Promise<Answer> {
    return this.isPrometheus ? this.writeWithReceipt(data) : this.post(data)
  }

  /** Whether the store says that it does not have that receipt. A login that may only write cannot tell. */
  async lacks(receipt: number): Promise<boolean> {
    if (!this.isPrometheus) return false
    const url = this.at(this.url.pathname.replace(PROMETHEUS_OTLP, '/api/v1/query'))
    url.searchParams.set('query', `${RECEIPT} == ${receipt}`)
    url.searchParams.set('time', String(receipt / 1000))
    const { status, headers, body } = await this.ask(url, {})
    if (status >= 500) throw new StoreFailure(`it answers ${status} to a query`, true)
    const isAnswer = status === 200 && headers['content-type']?.includes('json') === true
    return isAnswer && JSON.parse(String(body)).data.result.length === 0
  }

  /** Throws unless the store takes a point that cannot be at fault. */
  async check(): Promise<void> {
    const answer = await this.writeWithReceipt(new Uint8Array())
    if (!answer.isTaken) throw new StoreFailure(`it answers ${answer.status}`)
  }

  private async writeWithReceipt(data: Uint8Array): Promise<Answer> {
    const at = Math.max(Date.now(), this.lastReceiptAt + 1)
    this.lastReceiptAt = at
    // The receipt goes first. An empty Prometheus takes its first point for the present, and days of old ones would
    // have it compact at once, which can make it panic.
    const answer = await this.post(Buffer.concat([readingRequest(RECEIPT, at, at), data]))
    if (!answer.isTaken) return answer
    if (await this.lacks(at)) throw new StoreFailure('it answers 200 and stores nothing, as when its disk is full')
    return { ...answer, receipt: at }
  }

  private async post(data: Uint8Array): Promise<Answer> {
    const url = this.at(this.url.pathname.replace(/\/*$/, '/v1/metrics'))
    const own = { 'content-type': 'application/x-protobuf', 'content-encoding': 'gzip' }
    const { status, headers, body } = await this.ask(url, own, gzipSync(data, { level: 1 }))
    // One bad point can bring any status: 500 from Prometheus if it cannot translate it, or 403 from a firewall.
    if (status >= 400) return { isTaken: false, status, reason: String(body.subarray(0, 200)).trim() }
    if (status >= 300) throw new StoreFailure(`it answers ${status}`)
    const type = headers['content-type'] ?? ''
    if (type.includes('html')) throw new StoreFailure('a web page answers in its place')
    return { isTaken: true, rejected: type.includes('protobuf') ? rejectedIn(body) : 0 }
  }

  private at(pathname: string): URL {
    return Object.assign(new URL(this.url), { pathname })
  }

  private async ask(url: URL, headers: IncomingHttpHeaders, body?: Uint8Array): Promise<Reply> {
    const reply = await request(url, { ...this.headers(), ...headers }, body).catch((error) => {
      throw new StoreFailure(`it cannot be reached (${kindOf(error)})`, true)
    })
    if (!RETRYABLE.includes(reply.status)) return reply
    const askedMs = retryAfterMs(reply.headers['retry-after'], Date.now()) ?? 0
    throw new StoreFailure(`it answers ${reply.status}`, true, Math.min(askedMs, HOUR_MS))
  }
}
