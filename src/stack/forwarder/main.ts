// The forwarder's program. It answers the collector 200 once a post is on its disk, and otherwise 503, which tells the
// sender to keep its data.
import { EventEmitter, once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { gunzipSync } from 'node:zlib'
import { messageOf } from '../../core/format/text.ts'
import { listIn } from '../../core/settings/options.ts'
import { Alarm } from './alarm.ts'
import { Forwarder } from './forwarder.ts'
import { request } from './http.ts'
import { metricsOf } from './metrics.ts'
import { pointsIn } from './otlp.ts'
import { SeriesLimit } from './series-limit.ts'
import { openShelves } from './shelves.ts'
import { StoreClient, StoreFailure } from './store-client.ts'
import { StoreHeaders } from './store-headers.ts'
import { Pool } from './team-only/pool.ts'

/** How long the queue's loop waits when there is nothing to send, or after a failure. */
const PAUSE_MS = 2000
const POLL_MS = 500
const ALERT_EVERY_MS = 5000

const text = { type: 'string' } as const
const {
  listen,
  data = '',
  alertmanager,
  'sum-every-seconds': sumEverySeconds = '60',
} = parseArgs({ options: { listen: text, data: text, alertmanager: text, 'sum-every-seconds': text } }).values
const { STORE_URL = '', STORE_AUTHORIZATION, SERIES_LIMIT, GRAFANA_URL = '' } = process.env
const mode = {
  isOn: process.env.TEAM_ONLY === 'true',
  repositories: listIn(process.env.TEAM_ONLY_REPOSITORIES),
  periodMs: 1000 * Number(sumEverySeconds),
}

const shelves = openShelves(data)
const headers = new StoreHeaders(data, STORE_AUTHORIZATION)
const store = new StoreClient(new URL(STORE_URL), () => headers.all)
const forwarder = new Forwarder(store, new SeriesLimit(Number(SERIES_LIMIT)), shelves, console.log)
const pool = await Pool.open(data, mode, { forwarder, shelves, log: console.log })
const newAlarm = (): Alarm => new Alarm(GRAFANA_URL, console.log)
const alarms = { sending: newAlarm(), summing: newAlarm(), accepting: newAlarm() }
const arrivals = new EventEmitter()

async function take(post: IncomingMessage): Promise<number> {
  const body = await buffer(post).catch(() => undefined)
  // A post that was cut off is no fault of the store's.
  if (!body) return 503
  try {
    headers.learnFrom(post.headers)
    const points = pointsIn(post.headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body)
    await (pool ? pool.accept(points, Date.now()) : forwarder.accept(points))
    alarms.accepting.succeeded()
    arrivals.emit('post')
    return 200
  } catch (error) {
    alarms.accepting.failed(error, Date.now())
    return 503
  }
}

async function keepForwarding(): Promise<never> {
  for (;;) {
    try {
      const hasSent = await forwarder.forward()
      alarms.sending.succeeded()
      if (hasSent || shelves.queue.bytes > 0) continue
      await once(arrivals, 'post', { signal: AbortSignal.timeout(PAUSE_MS) }).catch(() => {})
    } catch (error) {
      alarms.sending.failed(error, Date.now())
      await sleep(Math.max(PAUSE_MS, error instanceof StoreFailure ? error.retryAfterMs : 0))
    }
  }
}

async function keepRetrying(): Promise<never> {
  for (;;) {
    // What fails here fails for the queue too, and is reported from there.
    const hasWorked = await forwarder.retrySetAside().catch(() => sleep(PAUSE_MS, false))
    if (!hasWorked) await sleep(POLL_MS)
  }
}

async function keepSumming(): Promise<void> {
  while (pool) {
    try {
      const hasReleased = await pool.release(Date.now())
      alarms.summing.succeeded()
      if (hasReleased) arrivals.emit('post')
      else await sleep(POLL_MS)
    } catch (error) {
      alarms.summing.failed(error, Date.now())
      await sleep(PAUSE_MS)
    }
  }
}

function raiseAlert(): void {
  const alert = Object.values(alarms)
    .map((alarm) => alarm.alert(Date.now()))
    .find(Boolean)
  if (!alert) return
  const posted = request(
    new URL('/api/v2/alerts', alertmanager),
    { 'content-type': 'application/json' },
    JSON.stringify([alert]),
  )
  posted.catch((error) => console.log(`Alertmanager cannot be reached: ${messageOf(error)}`))
}

const { hostname, port } = new URL(`http://${listen}`)
createServer(async (incoming, response) => {
  if (incoming.method === 'POST') response.writeHead(await take(incoming)).end()
  else response.writeHead(200, { 'content-type': 'text/plain; version=0.0.4' }).end(metricsOf(forwarder, shelves))
}).listen(Number(port), hostname)

// The first process of a container ignores a signal that it has no handler for. Stopping at any moment loses nothing.
process.on('SIGTERM', () => process.exit())
setInterval(raiseAlert, ALERT_EVERY_MS)
await Promise.all([keepForwarding(), keepRetrying(), keepSumming()])
