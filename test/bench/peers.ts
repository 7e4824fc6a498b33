// The setups that the mod's benchmarks run side by side.
import { gunzipSync } from 'node:zlib'
import { ROOT } from '../../scripts/paths.ts'
import { machine } from '../harness/claude.ts'
import { earlierRelease } from '../harness/rollout.ts'
import { serve } from '../harness/serve.ts'
import { pointStore } from '../harness/sink.ts'

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

export function printTable(rows) {
  const [head, ...body] = rows.map((row) => `| ${row.join(' | ')} |`)
  console.log([head, `|${'---|'.repeat(rows[0].length)}`, ...body, ''].join('\n'))
}

export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

const modWith = (...hooks) => `export function register(on) { ${hooks.join('; ')} }`
const step = (after = '') =>
  `on("turn.step", async function* ($, e, next) { const r = yield* next(e); ${after}; return r })`
const passing = (event) => `on(${event}, (_, e, next) => next(e))`

const MODS = {
  'pass-through mod': modWith(step()),
  // The least that a mod costs which hears what turnmeter must hear, and does nothing with it.
  'mod with only the hooks': modWith(
    step('await $.session.usage()'),
    passing('"telemetry.log", { to: "collector", event: "api_request" }'),
    ...['"tool.call"', '"tool.run"', '"turn.complete"'].map(passing),
  ),
}

const builtIn = (url) => ({
  CLAUDE_CODE_ENABLE_TELEMETRY: '1',
  OTEL_METRICS_EXPORTER: 'otlp',
  OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
  OTEL_EXPORTER_OTLP_ENDPOINT: url,
})

function builtInTokens(text) {
  const metrics = JSON.parse(text).resourceMetrics.flatMap(({ scopeMetrics }) =>
    scopeMetrics.flatMap((scope) => scope.metrics),
  )
  const points = metrics.filter(({ name }) => name === 'claude_code.token.usage').flatMap(({ sum }) => sum.dataPoints)
  return points.reduce((total, point) => total + Number(point.asDouble ?? point.asInt), 0)
}

/** A machine set up as `name`, with a collector of its own whose `mode` is 'up', 'hung' or 'down'. */
export async function peer(t, name, setup = {}) {
  const store = pointStore()
  const bodies = []
  let bytes = 0
  const collector = { mode: 'up', bodies }
  const server = await serve((request, response, body) => {
    if (collector.mode === 'hung') return
    if (collector.mode === 'down') return response.writeHead(503).end()
    bytes += body.length
    bodies.push([request.headers['content-encoding'], body])
    response.writeHead(200, { 'content-type': 'application/json' }).end('{}')
  })
  t.after(server.close)
  collector.takeBytes = () => {
    const taken = bytes
    bytes = 0
    return taken
  }
  collector.tokens = () => {
    const texts = bodies.map(([encoding, body]) => (encoding === 'gzip' ? gunzipSync(body) : body).toString())
    if (name !== 'turnmeter') return texts.reduce((total, text) => total + builtInTokens(text), 0)
    for (const text of texts) store.add(text)
    return ['input', 'output', 'cacheRead', 'cacheCreation'].reduce((total, metric) => total + store.total(metric), 0)
  }
  const plugins = name === 'turnmeter' ? [ROOT] : name === 'release 0.1.0' ? [earlierRelease(t)] : []
  const env = { ...(name === 'built-in exporter' ? builtIn(server.url) : {}), ...setup.env }
  const dev = await machine(t, { ...setup, plugins, env, options: { endpoint: server.url } })
  if (name in MODS) plugins.push(dev.mod('peer', MODS[name]))
  return { name, dev, collector }
}

/** Runs `measure` on each peer in turn, `rounds` times, starting with another each round. Answers each one's results. */
export async function interleaved(peers, rounds, measure) {
  const results = peers.map(() => [])
  for (let round = 0; round < rounds; round++) {
    for (const offset of peers.keys()) {
      const index = (round + offset) % peers.length
      results[index].push(await measure(peers[index]))
    }
  }
  return results
}
