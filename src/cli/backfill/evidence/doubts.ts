// The times in which something may have been exported that no note tells of.

import { join } from 'node:path'
import { isTurnmeter } from '../../../core/settings/settings-file.ts'
import { HOUR_MS } from '../../../core/time.ts'
import type { LaneStep } from '../../../export/batch/installation.ts'
import { claudeState, namesIn, readJson, timesOf } from '../claude-files.ts'
import { type DataFolder, isOwnFolder, pluginsData } from './data-folders.ts'
import type { Note } from './notes.ts'

/** `released` is a mod that leaves no note, such as 0.1.0's. `lost` is for where a record of what was sent is gone. */
export type Doubt = { reason: 'released' | 'lost'; from: number; until: number }

/** A mod uses a lane for a minute, and notes its health once a minute. */
export const LANE_MS = 65_000
/** A response's rows are in the transcript this long before the mod has recorded it. */
export const LONGEST_REQUEST_MS = 15 * 60_000
/** Sessions that start together can note their steps out of order by this much. */
const DISORDER_MS = 5000
/** A session can stay open this long, with the mod that it loaded. */
const LONGEST_IDLE_MS = 30 * 24 * HOUR_MS
/** Folders made by one call are born within this of each other. */
const TOGETHER_MS = 100
/** An install fills the cache and writes its record within this. */
const REINSTALL_MS = 30_000

/** Each step of the counter starts where another ended. Where none did, a mod that leaves no note came between. */
function unnotedLanes(lane: DataFolder['lane'], notes: readonly Note[]): Array<Omit<Doubt, 'reason'>> {
  const steps = notes.flatMap(({ lanes }) => lanes).sort((a, b) => a[0] - b[0])
  const present: LaneStep[] = lane ? [[Math.max(lane.changedAt, steps.at(-1)?.[0] ?? 0), lane.value, -1]] : []
  return [...steps, ...present].flatMap(([at, from], index) => {
    if (from === null) return []
    const before = steps[index - 1]?.[0] ?? -Infinity
    for (const way of [-1, 1]) {
      for (let near = index + way; ; near += way) {
        const [nearAt = Number.NaN, , to] = steps[near] ?? []
        if (!(nearAt >= before - DISORDER_MS && nearAt <= at + DISORDER_MS)) break
        if (to === from) return []
      }
    }
    return [{ from: before, until: at + LANE_MS }]
  })
}

/** In CI the mod takes no lanes, and only its spool shows that it ran. */
function unnotedSpools({ spools }: DataFolder, notes: readonly Note[], counts: (key: string) => boolean) {
  return spools.flatMap(({ key, bornAt, seenAt, changedAt }) => {
    if (!counts(key)) return []
    const own = notes.filter(({ destination }) => destination === key)
    const firstAt = own[0]?.from ?? Infinity
    const lastAt = own.reduce((latest, { until = Infinity }) => Math.max(latest, until), bornAt - DISORDER_MS - 1)
    return [
      ...(own.length > 0 && seenAt < firstAt - DISORDER_MS ? [{ from: bornAt, until: firstAt }] : []),
      ...(changedAt > lastAt + DISORDER_MS ? [{ from: Math.max(lastAt, bornAt), until: changedAt + LANE_MS }] : []),
    ]
  })
}

/** When release 0.1.0 may have exported from this folder to a destination that `counts`. */
export function releasedDoubts(
  folder: DataFolder,
  allNotes: readonly Note[],
  counts: (key: string) => boolean,
  now: number,
): Doubt[] {
  const notes = allNotes.filter(({ dataFolder }) => dataFolder === folder.name)
  const births = folder.spools.filter(({ key }) => counts(key)).map(({ bornAt }) => bornAt)
  // The first lane is taken with the first export, so one with no spool of its age shows a spool that was removed.
  const laneAt = folder.lane?.bornAt ?? Infinity
  const isExplained = folder.spools.some(({ bornAt }) => bornAt < laneAt + LANE_MS)
  const since = Math.min(...births, isExplained && births.length < folder.spools.length ? Infinity : laneAt)
  const spans = [...unnotedLanes(folder.lane, notes), ...unnotedSpools(folder, notes, counts)]
    .map(({ from, until }) => ({ from: Math.max(from, since), until }))
    .filter(({ from, until }) => from < until)
  // It may be in the middle of a response right now, and will take its lane only afterwards.
  const mayRun = spans.some(({ until }) => until > now - LONGEST_IDLE_MS)
  return [...spans, ...(mayRun ? [{ from: now, until: Infinity }] : [])].map((span) => ({
    reason: 'released',
    ...span,
  }))
}

/** When the present copy was installed, and the first. An uninstall drops the record, and leaves the cache's folder. */
function installTimes(config: string): { presentAt: number; firstAt: number } {
  type Installed = { plugins?: Record<string, unknown> }
  const { plugins } = readJson<Installed>(join(config, 'plugins', 'installed_plugins.json')) ?? {}
  const records = Object.entries(plugins ?? {}).flatMap(([id, copies]) => (isTurnmeter(id) ? [copies].flat() : []))
  const cache = join(config, 'plugins', 'cache')
  const earliest = (times: number[]): number => Math.min(...times.filter((at) => at > 0))
  const presentAt = earliest(records.map((record) => Date.parse(Object(record).installedAt)))
  const cachedAt = earliest(namesIn(cache).map((market) => timesOf(join(cache, market, 'turnmeter'))?.bornAt ?? 0))
  return { presentAt, firstAt: Math.min(presentAt, cachedAt) }
}

/** Since when there may have been a data folder before the present ones. The first export makes `plugins/data`. */
function earlierFolderSince(config: string, folders: readonly DataFolder[]): number {
  const parent = pluginsData(config)
  const parentAt = timesOf(parent)?.bornAt
  const { presentAt, firstAt } = installTimes(config)
  // In a copy of the config folder, the files' times are those of the copying.
  if (firstAt < (timesOf(join(config, 'plugins'))?.bornAt ?? 0) - LANE_MS) return firstAt
  if (parentAt === undefined) return Infinity
  const wasUninstalled = firstAt < presentAt - REINSTALL_MS
  if (wasUninstalled) return Math.max(firstAt, parentAt)
  // A mod that is loaded in place has no record of installing.
  const wasUsed = folders.length > 0 || Object.keys(claudeState(config).pluginUsage ?? {}).some(isTurnmeter)
  const others = namesIn(parent).filter((name) => !isOwnFolder(name))
  const isOthers = others.some((name) => (timesOf(join(parent, name))?.bornAt ?? 0) < parentAt + TOGETHER_MS)
  if (isOthers || parentAt === 0) return Infinity
  return firstAt < Infinity ? Math.max(firstAt, parentAt) : wasUsed ? parentAt : Infinity
}

/** When release 0.1.0 may have exported from a data folder that has since been deleted. */
export function deletedFolderDoubts(
  config: string,
  folders: readonly DataFolder[],
  notes: readonly Note[],
  now: number,
): Doubt[] {
  const from = earlierFolderSince(config, folders)
  const until = Math.min(now, notes[0]?.from ?? now, ...folders.map(({ bornAt }) => bornAt))
  // A note's first lane can show a mod before it, in a folder whose times are gone.
  const orphans = [...new Set(notes.map(({ dataFolder }) => dataFolder))].flatMap((name) => {
    const bornAt = folders.find((folder) => folder.name === name)?.bornAt ?? Infinity
    const earlier = notes.filter((note) => note.dataFolder === name && note.changedAt < bornAt)
    return unnotedLanes(undefined, earlier)
  })
  const since = Math.min(from, timesOf(pluginsData(config))?.bornAt ?? 0)
  const spans = [{ from, until }, ...orphans.map((span) => ({ ...span, from: Math.max(span.from, since) }))]
  return spans.filter((span) => span.until > span.from + TOGETHER_MS).map((span) => ({ reason: 'lost', ...span }))
}
