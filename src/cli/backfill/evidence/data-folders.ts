import { basename, join } from 'node:path'
import { SEED } from '../../../export/batch/installation.ts'
import { otherSpools } from '../../../export/spool/backlog.ts'
import type { Health } from '../../../export/spool/health.ts'
import type { Spool } from '../../../export/spool/spool.ts'
import { readOnlyFiles } from '../../node-ports.ts'
import { type FileTimes, namesIn, textOf, timesOf } from '../claude-files.ts'

/** `key` names its destination. It was born at `bornAt` or later, and was there by `seenAt`. */
type PastSpool = FileTimes & { key: string; seenAt: number; spool: Spool; health: Health }

export type DataFolder = {
  name: string
  path: string
  bornAt: number
  seed: { text: string; madeAt: number } | undefined
  lane: (FileTimes & { value: number }) | undefined
  spools: PastSpool[]
}

export const pluginsData = (config: string): string => join(config, 'plugins', 'data')

export const isOwnFolder = (name: string): boolean => /^turnmeter(-|$)/.test(name)

async function dataFolderAt(parent: string, name: string): Promise<DataFolder> {
  const path = join(parent, name)
  const [seed = '', seedTimes] = [textOf(join(path, 'seed')), timesOf(join(path, 'seed'))]
  const [lane, laneTimes] = [textOf(join(path, 'lane')), timesOf(join(path, 'lane'))]
  // The seed is written once, so its time of change outlasts a copy and needs no file system that keeps births.
  const isCopy = seedTimes !== undefined && seedTimes.changedAt < (timesOf(path)?.bornAt ?? 0) - 1000
  const bornAt = (times: FileTimes | undefined): number =>
    isCopy || !times?.bornAt ? (seedTimes?.changedAt ?? 0) : times.bornAt
  const spools = (await otherSpools(readOnlyFiles, path)).map(({ spool, health }) => {
    const own = timesOf(spool.folder)
    const changedAt = timesOf(join(spool.folder, 'health.json'))?.changedAt ?? own?.changedAt ?? 0
    return {
      key: basename(spool.folder),
      spool,
      health,
      bornAt: bornAt(own),
      seenAt: own?.bornAt || changedAt,
      changedAt,
    }
  })
  return {
    name,
    path,
    bornAt: bornAt(timesOf(path)),
    seed: seedTimes && SEED.test(seed) ? { text: seed, madeAt: seedTimes.changedAt } : undefined,
    lane: laneTimes && { changedAt: laneTimes.changedAt, bornAt: bornAt(laneTimes), value: Number(lane || Number.NaN) },
    spools,
  }
}

/** The data folder of each copy of the plugin, the most recently used first. */
export async function readDataFolders(config: string): Promise<DataFolder[]> {
  const parent = pluginsData(config)
  const names = namesIn(parent).filter(isOwnFolder).sort().reverse()
  const folders = await Promise.all(names.map((name) => dataFolderAt(parent, name)))
  return folders.sort((a, b) => (b.lane?.changedAt ?? 0) - (a.lane?.changedAt ?? 0))
}
