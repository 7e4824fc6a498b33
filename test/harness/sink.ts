// An OTLP/HTTP receiver on loopback that keeps what it is sent, the way the store does.
import assert from 'node:assert/strict'
import { gunzipSync } from 'node:zlib'
import { METRICS } from '../../src/core/catalogue.ts'
import { serve } from './serve.ts'

const plain = (attributes = []) => Object.fromEntries(attributes.map(({ key, value }) => [key, value.stringValue]))

/** The points of an OTLP/JSON request: `{ name, time, value, attributes, resource }`. */
export function pointsOf(json) {
  return JSON.parse(json).resourceMetrics.flatMap(({ resource, scopeMetrics }) =>
    scopeMetrics
      .flatMap((scope) => scope.metrics)
      .flatMap((metric) =>
        (metric.sum ?? metric.gauge ?? metric.exponentialHistogram).dataPoints.map((point) => ({
          name: metric.name,
          time: Number(BigInt(point.timeUnixNano) / 1_000_000n),
          value: point.asDouble ?? point.sum,
          attributes: plain(point.attributes),
          resource: plain(resource.attributes),
        })),
      ),
  )
}

/** Keeps one value per series and millisecond, and notes any point that would overwrite another. */
export function pointStore() {
  const stored = new Map()
  const clashes = []
  const points = (key) => {
    assert.deepEqual(clashes, [], 'two different points met in one series and millisecond')
    return [...stored.values()].filter((point) => !key || point.name === METRICS[key].name)
  }
  return {
    points,
    add(json) {
      for (const point of pointsOf(json)) {
        const key = JSON.stringify({ ...point, value: undefined })
        if (stored.has(key) && stored.get(key).value !== point.value) clashes.push(point)
        stored.set(key, point)
      }
    },
    /** A metric's sum; with `by`, the sums keyed by those attributes' values. */
    total(key, ...by) {
      const sums = {}
      for (const { value, attributes, resource } of points(key)) {
        const group = by.map((name) => attributes[name] ?? resource[name]).join(' ')
        sums[group] = (sums[group] ?? 0) + value
      }
      return by.length > 0 ? sums : (sums[''] ?? 0)
    },
  }
}

/** Set `sink.answer` to a function that answers a request itself, or returns false to let the sink do it. */
export async function startSink(t, port = 0) {
  const sink = { ...pointStore(), requests: [], answer: () => false }
  const server = await serve(async (request, response, bytes) => {
    const text = (request.headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes).toString()
    const received = { url: request.url, headers: request.headers, text, bytes: bytes.length, at: Date.now() }
    sink.requests.push(received)
    if ((await sink.answer(response, received)) !== false) return
    sink.add(text)
    response.writeHead(200, { 'content-type': 'application/json' }).end('{}')
  }, port)
  t.after(server.close)
  return Object.assign(sink, server)
}
