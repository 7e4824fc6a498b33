// Erases a person from a stopped Prometheus. All the work is done on a copy, which is checked before it is used.

import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { HOUR_MS } from '../../core/time.ts'
import { series } from '../promql.ts'
import { DataFolder } from './data-folder.ts'
import { addFutureSample } from './future-sample.ts'
import { ALL_TIME, type Api, type Person, type Rows } from './person.ts'
import { withPrometheus } from './private-prometheus.ts'

/** In Prometheus's volume, from before the first change until after the last check. */
export const WORK_FOLDER = '.erase-v1'

/** Prometheus keeps up to three hours in memory, and the newest point's block can end two hours after it. */
const FUTURE_MS = 6 * HOUR_MS

async function headOf(api: Api): Promise<{ minTime: number; maxTime: number }> {
  return (await api<{ headStats: { minTime: number; maxTime: number } }>('status/tsdb')).headStats
}

async function totalsOfOthers(api: Api, person: Person): Promise<{ points: number; dollars: number }> {
  const over = async (reduce: string): Promise<number> => {
    const query = `sum(${reduce}_over_time(${series('cost', person.otherPeople)}${ALL_TIME}))`
    return Number((await api<Rows>('query', [['query', query]])).result[0]?.value[1] ?? 0)
  }
  return { points: await over('count'), dollars: await over('sum') }
}

export async function eraseFromStore(person: Person, path: string, listen: string): Promise<void> {
  const [work, original] = [join(path, WORK_FOLDER), new DataFolder(path)]
  const [data, bin] = [join(work, 'copy'), join(work, 'bin')]
  const clear = (): void => {
    for (const folder of [data, bin]) rmSync(folder, { recursive: true, force: true })
  }
  const place = { work, data, listen }
  clear()
  try {
    console.log("Copying Prometheus's data, and adding up everyone else's cost.")
    const copy = original.copyTo(data)
    const { before, newest } = await withPrometheus(place, async ({ api }) => ({
      before: await totalsOfOthers(api, person),
      newest: (await headOf(api)).maxTime,
    }))
    // An empty Prometheus gives the lowest number there is.
    const hasPoints = newest > 0

    console.log('Moving recent and late points into blocks, and writing the blocks again without them.')
    if (hasPoints) addFutureSample(data, newest + FUTURE_MS)
    await withPrometheus({ ...place, compacts: true }, async ({ api, until }) => {
      if (hasPoints) await until(async () => (await headOf(api)).minTime > newest)
      // This waits for the compaction that has begun, which ends with the late points.
      await api('admin/tsdb/delete_series', person.selection)
      await api('admin/tsdb/clean_tombstones')
    })
    copy.dropHead()
    copy.dropUnusedSymbols()
    if (hasPoints) for (const folder of [copy, original]) folder.endBlocksAt(newest + 1)

    console.log('Checking the copy.')
    await withPrometheus(place, async ({ api }) => {
      await person.checkGoneFrom(api)
      const after = await totalsOfOthers(api, person)
      // The same numbers, added in another order, can differ in their last digits.
      if (after.points !== before.points || Math.abs(after.dollars - before.dollars) > 1e-9 * before.dollars) {
        throw new Error(
          `Everyone else's cost would change, from ${JSON.stringify(before)} to ${JSON.stringify(after)}.`,
        )
      }
    })
    original.takeOver(copy, bin)
    original.checkWithout(person)
  } finally {
    // After a failure for lack of room, the stack needs that room back.
    clear()
  }
  rmSync(work, { recursive: true })
}
