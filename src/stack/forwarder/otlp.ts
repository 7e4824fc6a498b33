// OTLP's protobuf form, opened only as far as the single point. A point and its resource stay the bytes that came.
import protobuf from 'protobufjs'

/** The field numbers are those of opentelemetry-proto's metrics.proto. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated Batch batches = 1; }
  message Batch { bytes resource = 1; repeated Scope scopes = 2; string schemaUrl = 3; }
  message Scope { bytes scope = 1; repeated Metric metrics = 2; string schemaUrl = 3; }
  message Metric {
    string name = 1; string description = 2; string unit = 3; repeated bytes metadata = 12;
    oneof kind { Data gauge = 5; Data sum = 7; Data histogram = 9; Data exponential = 10; Data summary = 11; }
  }
  message Data { repeated bytes points = 1; int32 temporality = 2; bool isMonotonic = 3; }
  message Resource { repeated Attribute attributes = 1; }
  message Attribute { string key = 1; Value value = 2; }
  message Value { string text = 1; }
  message Reading { fixed64 time = 3; optional double value = 4; }
  message gauge { repeated bytes attributes = 7; }
  message sum { repeated bytes attributes = 7; }
  message summary { repeated bytes attributes = 7; }
  message histogram { repeated bytes attributes = 9; }
  message exponential { repeated bytes attributes = 1; }
  message Response { Partial partialSuccess = 1; }
  message Partial { int64 rejected = 1; }
`)

type Kind = 'gauge' | 'sum' | 'histogram' | 'exponential' | 'summary'
type Data = { points: Uint8Array[] }
type Metric = { name: string; kind?: Kind } & Partial<Record<Kind, Data>>
type Scope = { metrics: Metric[] }
export type Batch = { resource: Uint8Array; scopes: Scope[] }

/** One point, with the parts of the request that it stood in. */
export type Point = { batch: Batch; scope: Scope; metric: Metric; kind: Kind; bytes: Uint8Array }

const decode = <T>(type: string, bytes: Uint8Array): T => root.lookupType(type).decode(bytes) as T
const encode = (type: string, value: object): Uint8Array => root.lookupType(type).encode(value).finish()

export function pointsIn(request: Uint8Array): Point[] {
  return decode<{ batches: Batch[] }>('Request', request).batches.flatMap((batch) =>
    batch.scopes.flatMap((scope) =>
      scope.metrics.flatMap((metric) => {
        const { kind } = metric
        return kind ? (metric[kind]?.points ?? []).map((bytes) => ({ batch, scope, metric, kind, bytes })) : []
      }),
    ),
  )
}

/** Points that were neighbours share their resource and metric again. */
export function requestOf(points: readonly Point[]): Uint8Array {
  const batches: Batch[] = []
  let last: Point | undefined
  for (const point of points) {
    const { batch, scope, metric, kind, bytes } = point
    if (batch !== last?.batch) batches.push({ ...batch, scopes: [] })
    const { scopes } = batches.at(-1) as Batch
    if (scope !== last?.scope) scopes.push({ ...scope, metrics: [] })
    const { metrics } = scopes.at(-1) as Scope
    if (metric !== last?.metric) metrics.push({ ...metric, [kind]: { ...metric[kind], points: [] } })
    metrics.at(-1)?.[kind]?.points.push(bytes)
    last = point
  }
  return encode('Request', { batches })
}

export function resourceOf(batch: Batch): Record<string, string | undefined> {
  type Resource = { attributes: Array<{ key: string; value?: { text: string } }> }
  const { attributes } = decode<Resource>('Resource', batch.resource)
  return Object.fromEntries(attributes.map(({ key, value }) => [key, value?.text]))
}

/** A text that two points share if they are in one series. */
export function seriesOf({ batch, metric, kind, bytes }: Point): string {
  const text = (part: Uint8Array): string => Buffer.from(part).toString('latin1')
  const attributes = decode<{ attributes: Uint8Array[] }>(kind, bytes).attributes.map(text)
  return [metric.name, text(batch.resource), ...attributes.sort()].join()
}

/** A request of one gauge reading. */
export function readingRequest(name: string, timeMs: number, value: number): Uint8Array {
  const names = { 'service.name': 'turnmeter-forwarder', 'service.instance.id': 'forwarder' }
  const attributes = Object.entries(names).map(([key, text]) => ({ key, value: { text } }))
  const points = [encode('Reading', { time: `${timeMs}000000`, value })]
  const scopes = [{ metrics: [{ name, gauge: { points } }] }]
  return encode('Request', { batches: [{ resource: encode('Resource', { attributes }), scopes }] })
}

/** Of a store's acceptance in protobuf. */
export function rejectedIn(response: Uint8Array): number {
  return Number(decode<{ partialSuccess?: { rejected: unknown } }>('Response', response).partialSuccess?.rejected ?? 0)
}
