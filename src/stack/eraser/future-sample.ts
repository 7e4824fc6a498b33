// Prometheus moves late points from its memory into blocks only after it has done so with the others, which it does
// once they span three hours. No call asks for that, and it refuses a point from the future. So one is put in its log,
// in the format of tsdb/docs/format/wal.md in its source.
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import protobuf from 'protobufjs'
import { checksumOf } from './checksum.ts'

const RECORD = { series: 1, samples: 2 }
const WHOLE_RECORD = 1
const UNUSED_SERIES_ID = 2 ** 48

function int64BE(number: number): Buffer {
  const bytes = Buffer.alloc(8)
  bytes.writeBigInt64BE(BigInt(number))
  return bytes
}

function record(type: number, ...fields: Uint8Array[]): Buffer {
  const data = Buffer.concat([Buffer.of(type), ...fields])
  return Buffer.concat([Buffer.of(WHOLE_RECORD, data.length >> 8, data.length), checksumOf(data), data])
}

/** Only for a copy whose log is thrown away afterwards. */
export function addFutureSample(dataFolder: string, time: number): void {
  const id = int64BE(UNUSED_SERIES_ID)
  const labels = protobuf.Writer.create().uint32(1).string('__name__').string('future').finish()
  // The sample differs from that id and time by 0 and 0, and its value is 0.
  const records = [record(RECORD.series, id, labels), record(RECORD.samples, id, int64BE(time), Buffer.alloc(10))]
  const log = join(dataFolder, 'wal')
  const segments = readdirSync(log).filter((name) => /^\d+$/.test(name))
  const next = String(Math.max(...segments.map(Number)) + 1).padStart(8, '0')
  writeFileSync(join(log, next), Buffer.concat(records))
}
