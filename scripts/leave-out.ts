// A bundler drops unused exports, but no method of a class that is used. Claude Code parses every byte of the mod at each
// start, so this takes out the parts of OpenTelemetry that the encoder cannot reach: views, observable instruments,
// a second collection and shutdown. test/unit/export/trimmed-sdk.spec.ts shows that the output stays the same.
import { readFileSync } from 'node:fs'
import type { Plugin } from 'esbuild'

/** By file: methods to remove, and classes and functions to empty. */
const UNCALLED: Record<string, string> = {
  'api/metrics/NoopMeter':
    'createGauge createCounter createUpDownCounter createObservableGauge createObservableCounter createObservableUpDownCounter',
  'exporter-metrics-otlp-http/OTLPMetricExporterBase': 'selectAggregation selectAggregationTemporality',
  'otlp-exporter-base/otlp-export-delegate': 'forceFlush shutdown',
  'otlp-transformer/metrics/internal': 'toHistogramDataPoints',
  'resources/ResourceImpl': 'waitForAsyncAttributes merge',
  'sdk-metrics/Meter':
    'createObservableGauge createObservableCounter createObservableUpDownCounter addBatchObservableCallback removeBatchObservableCallback',
  'sdk-metrics/MeterProvider': 'shutdown forceFlush',
  'sdk-metrics/aggregator/ExponentialHistogram':
    'merge diff clone _minScale _highLowAtScale _mergeBuckets _diffBuckets',
  'sdk-metrics/aggregator/Histogram': 'HistogramAggregator',
  'sdk-metrics/aggregator/LastValue': 'merge diff',
  'sdk-metrics/aggregator/Sum': 'merge diff',
  'sdk-metrics/aggregator/exponential-histogram/Buckets': 'decrementBucket trim clone decrement',
  'sdk-metrics/aggregator/exponential-histogram/mapping/ExponentMapping': 'lowerBoundary',
  'sdk-metrics/aggregator/exponential-histogram/mapping/LogarithmMapping': 'lowerBoundary',
  'sdk-metrics/export/MetricReader': '_setSelfObsMeterProvider shutdown forceFlush',
  'sdk-metrics/InstrumentDescriptor': 'createInstrumentDescriptorWithView',
  'sdk-metrics/state/DeltaMetricProcessor': 'batchCumulate',
  'sdk-metrics/state/MeterSharedState': 'registerAsyncMetricStorage',
  'sdk-metrics/state/MetricCollector': 'forceFlush shutdown',
  'sdk-metrics/state/MetricStorage': 'updateDescription',
  'sdk-metrics/state/MetricStorageRegistry': 'register findOrUpdateCompatibleStorage _findOrUpdateCompatibleStorage',
  'sdk-metrics/state/MultiWritableMetricStorage': 'MultiMetricStorage',
  'sdk-metrics/state/ObservableRegistry':
    'addCallback removeCallback addBatchCallback removeBatchCallback _findCallback _findBatchCallback',
  'sdk-metrics/utils': 'callWithTimeout',
  'sdk-metrics/view/Aggregation': 'ExplicitBucketHistogramAggregation',
  'sdk-metrics/view/View': 'View',
  'sdk-metrics/view/ViewRegistry': 'addView _matchInstrument _matchMeter',
}

/** No logger and no context manager is ever registered in the mod, and without them these two do nothing. */
const IDLE: Record<string, string> = {
  'api/diag-api': `const say = () => {}
    export const diag = { debug: say, info: say, warn: say, error: say, createComponentLogger: () => diag }`,
  'api/context-api': 'export const context = { active() {} }',
}

/** The libraries are compiled by tsc, so a method is indented by four spaces and ends with a brace at that depth. */
function without(source: string, name: string, file: string): string {
  const trimmed = source
    .replace(new RegExp(`^ {4}(?:async )?${name}\\(.*\\{\\n[^]*?^ {4}\\}\\n`, 'gm'), '')
    .replace(new RegExp(`^((?:export )?class ${name}) .*\\n[^]*?^\\}`, 'm'), '$1 {}')
    .replace(
      new RegExp(`^((?:export )?function ${name})\\(.*\\n[^]*?^\\}`, 'm'),
      '$1() { throw new Error("left out") }',
    )
  if (trimmed === source) throw new Error(`${file} no longer has ${name}. Update scripts/leave-out.ts.`)
  return trimmed
}

export const leaveOutUncalled: Plugin = {
  name: 'leave-out-uncalled',
  setup(build) {
    build.onLoad({ filter: /@opentelemetry.[\w-]+.build.esm.+\.js$/ }, ({ path }) => {
      const file = path.replaceAll('\\', '/').replace(/^.*@opentelemetry\/(.+)\/build\/esm(.+)\.js$/, '$1$2')
      const names = UNCALLED[file]?.split(' ') ?? []
      return {
        contents: IDLE[file] ?? names.reduce((text, name) => without(text, name, file), readFileSync(path, 'utf8')),
      }
    })
  },
}
