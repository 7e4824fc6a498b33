// Batches in the form that the mod sends, for tests and benchmarks that need more senders than can be run.
import { gzipSync } from 'node:zlib'
import { METRICS } from '../../src/core/catalogue.ts'

const DELTA = 1
const SCALE = 20

const keyValues = (attributes) =>
  Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } }))

export function sender(attributes = {}) {
  return {
    'service.name': 'turnmeter',
    'service.version': '0.2.0',
    'service.instance.id': `machine-of-${attributes.user ?? 'dev-1@example.com'}`,
    'claude_code.version': '2.1.358',
    provider: 'anthropic',
    billing: 'api',
    ci: 'false',
    user: 'dev-1@example.com',
    ...attributes,
  }
}

const USUAL = {
  model: 'claude-opus-5-6',
  'agent.id': 'main',
  'agent.type': 'main',
  source: 'step',
  outcome: 'ok',
  effort: 'high',
  price: 'host',
}

/** One measurement, with the usual value for each attribute that is not given. */
export function point(metric, value, given = {}) {
  const attributes = {}
  for (const name of METRICS[metric].attributes) {
    const text = name in given ? given[name] : USUAL[name]
    if (text !== undefined) attributes[name] = text
  }
  return { metric, value, attributes }
}

function histogramFields(value) {
  const positive = { offset: Math.ceil(Math.log2(value) * 2 ** SCALE) - 1, bucketCounts: [1] }
  return { count: 1, sum: value, min: value, max: value, scale: SCALE, zeroCount: 0, positive }
}

function metricOf(key, points, at) {
  const { name, unit, kind } = METRICS[key]
  const dataPoints = points.map(({ value, attributes }) => ({
    attributes: keyValues(attributes),
    startTimeUnixNano: `${at - 1000}000000`,
    timeUnixNano: `${at}000000`,
    ...(kind === 'histogram' ? histogramFields(value) : { asDouble: value }),
  }))
  if (kind === 'gauge') return { name, unit, gauge: { dataPoints } }
  if (kind === 'histogram') return { name, unit, exponentialHistogram: { aggregationTemporality: DELTA, dataPoints } }
  return { name, unit, sum: { aggregationTemporality: DELTA, isMonotonic: kind === 'counter', dataPoints } }
}

/** Batches are `{ resource, at, points }`, with `at` in milliseconds. */
export function exportRequest(batches) {
  const resourceMetrics = batches.map(({ resource, at, points }) => {
    const byMetric = new Map()
    for (const one of points) byMetric.set(one.metric, [...(byMetric.get(one.metric) ?? []), one])
    const metrics = [...byMetric].map(([key, same]) => metricOf(key, same, at))
    return { resource: { attributes: keyValues(resource) }, scopeMetrics: [{ scope: { name: 'turnmeter' }, metrics }] }
  })
  return { resourceMetrics }
}

/** Answers the HTTP status. `target` is a stack, or any `{ endpoint, token }`. */
export async function post(target, request) {
  const response = await fetch(`${target.endpoint}/v1/metrics`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'content-encoding': 'gzip',
      authorization: `Bearer ${target.token}`,
    },
    body: gzipSync(JSON.stringify(request), { level: 1 }),
  })
  await response.arrayBuffer()
  return response.status
}

export const send = (target, batches) => post(target, exportRequest(batches))
