// A client of Prometheus's HTTP API, which VictoriaMetrics, Mimir and Thanos also serve.
import { Refusal } from '../../errors.ts'
import { dataIn } from './reply.ts'
import type { HttpReply, Transport } from './send.ts'

/** `count` spans of `ms` milliseconds each, end to end from `since`. */
export type Steps = { since: number; ms: number; count: number }

/** Each value comes with the number of its step. */
export type Series = { labels: Record<string, string>; values: Array<[step: number, value: number]> }

type Sample = [seconds: number, value: string]
type Result = { resultType?: string; result?: Array<{ metric: Series['labels']; value?: Sample; values?: Sample[] }> }

/** Prometheus runs a query on one core. More than this at once would only take its memory. */
const MOST_AT_ONCE = 4
const MOST_FAULT_LENGTH = 400

/**
 * Without `nocache`, VictoriaMetrics moves a query's times to suit its cache, and hides the newest 30 seconds.
 * The other two have its cluster, and Thanos, fail where they would answer in part. Prometheus ignores all three.
 */
const WHOLE_AND_FRESH = { nocache: '1', deny_partial_response: '1', partial_response: 'false' }
const OWN_HEADERS = { 'content-type': 'application/x-www-form-urlencoded', 'cache-control': 'no-store' }

const timeText = (at: number): string => new Date(at).toISOString()

export class Store {
  private running = 0
  private isClosed = false
  private readonly queue: Array<() => void> = []

  constructor(
    private readonly transport: Transport,
    private readonly url: URL,
    private readonly headers: Record<string, string>,
    private readonly timeoutMs: number,
  ) {}

  /**
   * Asks `query` about each step. A PromQL range holds its last millisecond and not its first, so June is asked for at
   * 23:59:59.999 on the 30th: it then holds the midnight that begins it, and not the one that ends it.
   */
  async ask(query: (window: string) => string, { since, ms, count }: Steps): Promise<Series[]> {
    const first = since + ms - 1
    const [path, resultType, times] =
      count === 1
        ? ['query', 'vector', { time: timeText(first) }]
        : [
            'query_range',
            'matrix',
            { start: timeText(first), end: timeText(since + count * ms - 1), step: `${ms / 1000}` },
          ]
    const timeout = `${Math.ceil(this.timeoutMs / 1000)}s`
    const form = new URLSearchParams({ query: query(`[${ms}ms]`), ...(times as object), timeout, ...WHOLE_AND_FRESH })
    const answer = dataIn(await this.request(path, `${form}`))
    if ('fault' in answer) throw this.refusal(answer.fault)
    const { result, ...data } = (answer.data ?? {}) as Result
    if (data.resultType !== resultType || !Array.isArray(result)) throw this.refusal('gave no PromQL answer.')

    const valueIn = ([seconds, text]: Sample): Series['values'][number] => {
      const [step, value] = [(Math.round(seconds * 1000) - first) / ms, Number(text)]
      if (!Number.isInteger(step) || step < 0 || step >= count)
        throw this.refusal(
          'answered for other times than it was asked. Turn off the step alignment of its query cache.',
        )
      if (!Number.isFinite(value)) throw this.refusal(`holds a value that is no amount: ${text}.`)
      return [step, value]
    }
    return result.map(({ metric, value, values = value && [value] }) => {
      if (!metric || !values) throw this.refusal('gave a series with no values.')
      return { labels: metric, values: values.map(valueIn) }
    })
  }

  /** Whether it is a Prometheus that runs from the stack's own configuration. */
  async isTheStacks(): Promise<boolean> {
    const answer = dataIn(await this.request('status/config'))
    return 'data' in answer && JSON.stringify(answer).includes('job_name: turnmeter-collector')
  }

  /** A store or a proxy may quote the request, so the login is taken out of whatever is said. */
  refusal(fault: string): Refusal {
    const secrets = [...Object.values(this.headers), ...this.url.searchParams.values()]
      .map((value) => value.replace(/^(bearer|basic) +/i, ''))
      .filter((secret) => secret.length > 3)
    const said = secrets.reduce((text, secret) => text.replaceAll(secret, '[hidden]'), fault)
    const name = this.url.origin + this.url.pathname.replace(/\/$/, '')
    return new Refusal(`The store at ${name} ${said.slice(0, MOST_FAULT_LENGTH)}`)
  }

  close(): void {
    this.isClosed = true
    this.transport.close()
  }

  private async request(path: string, body?: string): Promise<HttpReply> {
    const url = Object.assign(new URL(this.url), { pathname: this.url.pathname.replace(/\/?$/, `/api/v1/${path}`) })
    if (this.running < MOST_AT_ONCE) this.running++
    else await new Promise<void>((takeTurn) => this.queue.push(takeTurn))
    try {
      if (this.isClosed) return { failure: 'closed' }
      const headers = { ...this.headers, ...OWN_HEADERS }
      return await this.transport.send({ url: url.href, headers, body, timeoutMs: this.timeoutMs })
    } finally {
      const next = this.queue.shift()
      if (next) next()
      else this.running--
    }
  }
}
