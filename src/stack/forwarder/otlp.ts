// OTLP's protobuf form. A point and its resource stay the bytes that came, unless the point is opened as a sample.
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
  message gauge { repeated bytes attributes = 7; fixed64 time = 3; }
  message sum { repeated bytes attributes = 7; fixed64 time = 3; }
  message summary { repeated bytes attributes = 7; fixed64 time = 3; }
  message histogram { repeated bytes attributes = 9; fixed64 time = 3; }
  message exponential { repeated bytes attributes = 1; fixed64 time = 3; }
  message Number {
    repeated Attribute attributes = 7; fixed64 start = 2; fixed64 time = 3;
    oneof value { double real = 4; sfixed64 whole = 6; }
  }
  message Buckets {
    repeated Attribute attributes = 9; fixed64 start = 2; fixed64 time = 3;
    fixed64 count = 4; optional double total = 5; repeated fixed64 counts = 6; repeated double bounds = 7;
  }
  message Response { Partial partialSuccess = 1; }
  message Partial { int64 rejected = 1; }
`)

type Kind = 'gauge' | 'sum' | 'histogram' | 'exponential' | 'summary'
type Data = { points: Uint8Array[]; temporality?: number; isMonotonic?: boolean }
type Metric = { name: string; unit?: string; kind?: Kind } & Partial<Record<Kind, Data>>
type Scope = { metrics: Metric[] }
export type Batch = { resource: Uint8Array; scopes: Scope[] }

/** One point, with the parts of the request that it stood in. */
export type Point = { batch: Batch; scope: Scope; metric: Metric; kind: Kind; bytes: Uint8Array }

export type Labels = Record<string, string | undefined>

/** A point as plain data. `amounts` is its value, or with `bounds` a histogram's sum and then each bucket's count. */
export type Sample = {
  resource: Labels
  metric: Pick<Metric, 'name' | 'unit'> & Omit<Data, 'points'> & { kind: Kind }
  labels: Labels
  time: number
  amounts: number[]
  bounds?: number[]
}

type Attributes = Array<{ key: string; value?: { text: string | undefined } }>

const labelsIn = (attributes: Attributes): Labels =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, value?.text]))
const attributesOf = (labels: Labels): Attributes =>
  Object.entries(labels).map(([key, text]) => ({ key, value: { text } }))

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

export function resourceOf(batch: Batch): Labels {
  return labelsIn(decode<{ attributes: Attributes }>('Resource', batch.resource).attributes)
}

/** In milliseconds. */
export function timeIn({ kind, bytes }: Point): number {
  return Number(BigInt(String(decode<{ time: unknown }>(kind, bytes).time)) / 1_000_000n)
}

/** Answers undefined for a point that cannot be added to others. */
export function sampleOf(point: Point): Sample | undefined {
  const { batch, metric, kind, bytes } = point
  if (kind === 'exponential' || kind === 'summary') return undefined
  type Fields = Record<'real' | 'whole' | 'total', unknown> & { counts: unknown[]; bounds: number[] }
  const isHistogram = kind === 'histogram'
  const fields = decode<Fields & { attributes: Attributes }>(isHistogram ? 'Buckets' : 'Number', bytes)
  const amounts = (isHistogram ? [fields.total, ...fields.counts] : [fields.real || fields.whole]).map(Number)
  if (!amounts.every(Number.isFinite)) return undefined
  const { points: _, ...data } = metric[kind] as Data
  return {
    resource: resourceOf(batch),
    metric: { name: metric.name, unit: metric.unit ?? '', kind, ...data },
    labels: labelsIn(fields.attributes),
    time: timeIn(point),
    amounts,
    ...(isHistogram && { bounds: fields.bounds }),
  }
}

/** Neighbours of one resource and time share a batch. Prometheus would fill a longer one's span with `target_info`. */
export function pointsOf(samples: readonly Sample[]): Point[] {
  const shared = new Map<string, { batch: Batch; scope: Scope }>()
  return samples.map(({ resource, metric: { name, unit = '', kind, ...data }, labels, time, amounts, bounds }) => {
    const key = JSON.stringify([time, resource])
    const place = shared.get(key) ?? {
      batch: { resource: encode('Resource', { attributes: attributesOf(resource) }), scopes: [] },
      scope: { metrics: [] },
    }
    shared.set(key, place)
    const [value, ...counts] = amounts
    const head = { attributes: attributesOf(labels), start: `${time - 1000}000000`, time: `${time}000000` }
    const count = counts.reduce((sum, one) => sum + one, 0)
    const bytes = bounds
      ? encode('Buckets', { ...head, total: value, count, counts, bounds })
      : encode('Number', { ...head, real: value })
    return { ...place, metric: { name, unit, [kind]: { ...data, points: [] } }, kind, bytes }
  })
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
  const attributes = attributesOf(names)
  const points = [encode('Reading', { time: `${timeMs}000000`, value })]
  const scopes = [{ metrics: [{ name, gauge: { points } }] }]
  return encode('Request', { batches: [{ resource: encode('Resource', { attributes }), scopes }] })
}

/** Of a store's acceptance in protobuf. */
export function rejectedIn(response: Uint8Array): number {
  return Number(decode<{ partialSuccess?: { rejected: unknown } }>('Response', response).partialSuccess?.rejected ?? 0)
}
