import { type Meter, ValueType } from '@opentelemetry/api'
import { millisToHrTime } from '@opentelemetry/core'
import { OTLPMetricExporterBase } from '@opentelemetry/exporter-metrics-otlp-http'
import { createOtlpNetworkExportDelegate, type ExporterMetrics } from '@opentelemetry/otlp-exporter-base'
import { JsonMetricsSerializer } from '@opentelemetry/otlp-transformer'
import { resourceFromAttributes } from '@opentelemetry/resources'
import {
  AggregationTemporality,
  AggregationType,
  InstrumentType,
  MeterProvider,
  MetricReader,
  type ResourceMetrics,
} from '@opentelemetry/sdk-metrics'
import { METRICS, type Measurement } from '../../core/catalogue.ts'

/** Measurements with their time and sender fixed. Encoding it twice gives the same text. */
export type Sealed = { time: number; resource: Record<string, string>; measurements: Measurement[] }

/** Enough for a batch's few durations, and it keeps a histogram small on the wire. */
const HISTOGRAM_BUCKETS = 40

class BatchReader extends MetricReader {
  constructor() {
    super({
      aggregationTemporalitySelector: () => AggregationTemporality.DELTA,
      aggregationSelector: (type) =>
        type === InstrumentType.HISTOGRAM
          ? { type: AggregationType.EXPONENTIAL_HISTOGRAM, options: { maxSize: HISTOGRAM_BUCKETS } }
          : { type: AggregationType.DEFAULT },
      // The attributes are capped before they get here; the SDK's overflow series would lose them all.
      cardinalitySelector: () => Infinity,
    })
  }

  protected async onShutdown(): Promise<void> {}
  protected async onForceFlush(): Promise<void> {}
}

type Recorder = (value: number, attributes: Record<string, string>) => void

function recorder(meter: Meter, key: Measurement['metric']): Recorder {
  const { kind, name, unit } = METRICS[key]
  const options = { unit, valueType: ValueType.DOUBLE }
  if (kind === 'counter' || kind === 'up-down counter') {
    const counter = kind === 'counter' ? meter.createCounter(name, options) : meter.createUpDownCounter(name, options)
    return (value, attributes) => counter.add(value, attributes)
  }
  const instrument = kind === 'gauge' ? meter.createGauge(name, options) : meter.createHistogram(name, options)
  return (value, attributes) => instrument.record(value, attributes)
}

async function collect({ time, resource, measurements }: Sealed): Promise<ResourceMetrics> {
  // A provider of its own, so that no series outlives its batch in memory.
  const reader = new BatchReader()
  const meter = new MeterProvider({ readers: [reader] }).getMeter('turnmeter')
  const recorders = new Map<string, Recorder>()
  for (const { metric, value, attributes } of measurements) {
    if (!recorders.has(metric)) recorders.set(metric, recorder(meter, metric))
    recorders.get(metric)?.(value, attributes)
  }
  const { scopeMetrics } = (await reader.collect()).resourceMetrics
  // A collector merges deltas only when both their times match, and the SDK gives each series its own.
  const times = { startTime: millisToHrTime(time - 1000), endTime: millisToHrTime(time) }
  for (const metric of scopeMetrics.flatMap((scope) => scope.metrics)) {
    for (const point of metric.dataPoints) Object.assign(point, times)
  }
  return { resource: resourceFromAttributes(resource), scopeMetrics }
}

const NO_SELF_METRICS = { startExport: () => () => {} } as unknown as ExporterMetrics<ResourceMetrics>

/** Answers one entry of an OTLP/JSON request's `resourceMetrics`. */
export async function encode(sealed: Sealed): Promise<string> {
  const metrics = await collect(sealed)
  return new Promise((resolve, reject) => {
    // The exporter's transport ends here: the spool and the sender take it from this text.
    const send = async (bytes: Uint8Array): Promise<{ status: 'success' }> => {
      resolve(JSON.stringify(JSON.parse(new TextDecoder().decode(bytes)).resourceMetrics[0]))
      return { status: 'success' }
    }
    const limits = { concurrencyLimit: 1, timeoutMillis: 0, compression: 'none' } as const
    const delegate = createOtlpNetworkExportDelegate(limits, JsonMetricsSerializer, NO_SELF_METRICS, {
      send,
      shutdown: () => {},
    })
    new OTLPMetricExporterBase(delegate).export(metrics, ({ error }) => error && reject(error))
  })
}
