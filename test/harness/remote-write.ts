// Loads simulated history straight into Prometheus, many times faster than the collector takes it.
import assert from 'node:assert/strict'
import { PbfWriter } from 'pbf'
import snappy from 'snappyjs'
import { METRICS } from '../../src/core/catalogue.ts'
import { NOT_ROLLED_UP, ROLLED_UP, ROLLUPS, rollupName } from '../../src/stack/rollups.ts'
import {
  DURATION_BUCKETS,
  drillDownName,
  PLACE,
  promName,
  REBUILD_METRICS,
  VERSION_ATTRIBUTES,
  VERSION_REQUESTS,
} from '../../src/stack/store.ts'

/** Options for `startStack`. Scrapes and rules are off, as a sample of now would make all history out of order. */
export const FOR_HISTORY = {
  flags: { prometheus: (flags) => [...flags, '--web.enable-remote-write-receiver'] },
  edit: { 'prometheus/prometheus.yaml': (config) => Object.assign(config, { scrape_configs: [], rule_files: [] }) },
}

/** The same, with one block that holds everything, so that it can be written in any order. */
export const FOR_HISTORY_IN_ANY_ORDER = {
  ...FOR_HISTORY,
  flags: { prometheus: (flags) => [...FOR_HISTORY.flags.prometheus(flags), '--storage.tsdb.min-block-duration=400d'] },
}

function labelsOf(name, resource, attributes, versions) {
  const { 'service.name': job, 'service.instance.id': instance, ...rest } = resource
  const kept = Object.entries({ ...rest, ...attributes }).filter(
    ([key]) => versions.includes(key) || !VERSION_ATTRIBUTES.includes(key),
  )
  return {
    __name__: promName(name),
    job,
    instance,
    ...Object.fromEntries(kept.map(([key, value]) => [promName(key), value])),
  }
}

/** The series that the collector makes of one point. history.spec.ts holds the two to the same result. */
function seriesOf(resource, { metric, attributes }) {
  const { 'agent.id': id, ...shared } = attributes
  const all = [
    labelsOf(METRICS[metric].name, resource, shared, REBUILD_METRICS.includes(metric) ? ['claude_code.version'] : []),
  ]
  const kept = ROLLUPS[metric]
  if (kept && Object.entries(NOT_ROLLED_UP).every(([name, value]) => resource[name] !== value)) {
    const isKept = ([name]) => kept.includes(name) || !(name in attributes || PLACE.includes(name))
    const [ofSender, ofPoint] = [resource, attributes].map((one) =>
      Object.fromEntries(Object.entries(one).filter(isKept)),
    )
    all[0][ROLLED_UP] = 'true'
    all.push(labelsOf(rollupName(metric), ofSender, ofPoint, []))
  }
  if (id && id !== 'main') all.push(labelsOf(drillDownName(metric), resource, attributes, []))
  if (metric === 'requests') all.push(labelsOf(VERSION_REQUESTS, resource, {}, VERSION_ATTRIBUTES))
  return all.map((labels) => ({ labels, isHistogram: METRICS[metric].kind === 'histogram' }))
}

/** Batches, in time order and with one request in each, as `[{ labels, isHistogram, samples: [at, value, ...] }]`. */
export function toSeries(batches) {
  const byLabels = new Map()
  const byResource = new Map()
  const intern = (series) => {
    const key = JSON.stringify(series.labels)
    if (!byLabels.has(key)) byLabels.set(key, { ...series, samples: [] })
    return byLabels.get(key)
  }
  for (const { resource, at, points } of batches) {
    if (!byResource.has(resource)) byResource.set(resource, new Map())
    const known = byResource.get(resource)
    for (const point of points) {
      const key = `${point.metric},${Object.values(point.attributes)}`
      if (!known.has(key)) known.set(key, seriesOf(resource, point).map(intern))
      for (const series of known.get(key)) series.samples.push(at, point.value)
    }
  }
  return [...byLabels.values()]
}

// The field numbers are those of Prometheus's prompb/types.proto.
const CUSTOM_BUCKETS = -53
const GAUGE = 3

function writeLabel([name, value], out) {
  out.writeStringField(1, name)
  out.writeStringField(2, value)
}

function writeSample([at, value], out) {
  out.writeDoubleField(1, value)
  out.writeVarintField(2, at)
}

function writeSpan(offset, out) {
  out.writeSVarintField(1, offset)
  out.writeVarintField(2, 1)
}

function writeHistogram([at, value], out) {
  out.writeVarintField(1, 1)
  out.writeDoubleField(3, value)
  out.writeSVarintField(4, CUSTOM_BUCKETS)
  out.writeMessage(11, writeSpan, DURATION_BUCKETS.findLastIndex((bound) => bound < value) + 1)
  out.writePackedSVarint(12, [1])
  out.writeVarintField(14, GAUGE)
  out.writeVarintField(15, at)
  out.writePackedDouble(16, DURATION_BUCKETS)
}

function writeSeries({ labels, isHistogram, samples }, out) {
  for (const name of Object.keys(labels).sort()) out.writeMessage(1, writeLabel, [name, labels[name]])
  const [field, write] = isHistogram ? [4, writeHistogram] : [2, writeSample]
  for (let index = 0; index < samples.length; index += 2)
    out.writeMessage(field, write, [samples[index], samples[index + 1]])
}

const SERIES_A_REQUEST = 5000

export async function remoteWrite(url, series) {
  for (let start = 0; start < series.length; start += SERIES_A_REQUEST) {
    const out = new PbfWriter(new Uint8Array(1 << 22))
    for (const one of series.slice(start, start + SERIES_A_REQUEST)) out.writeMessage(1, writeSeries, one)
    const headers = { 'content-type': 'application/x-protobuf', 'content-encoding': 'snappy' }
    const response = await fetch(`${url}/api/v1/write`, {
      method: 'POST',
      headers,
      body: snappy.compress(out.finish()),
    })
    assert.equal(response.status, 204, await response.text())
  }
}
