import type { Scan } from './scan.ts'
import { scanFile } from './scan-file.ts'

/** Files for several threads to share out. `next` is shared memory: the index of the first that nobody has taken. */
export type ScanQueue = { paths: string[]; next: Int32Array }

export type Scanned = { index: number; scan: Scan }

export function* drain({ paths, next }: ScanQueue): Generator<Scanned> {
  for (let index = Atomics.add(next, 0, 1); index < paths.length; index = Atomics.add(next, 0, 1)) {
    yield { index, scan: scanFile(paths[index] as string) }
  }
}
