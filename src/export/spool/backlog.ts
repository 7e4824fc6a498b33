import type { Destination } from '../../core/settings/destination.ts'
import { HOUR_MS } from '../../core/time.ts'
import { digest } from '../digest.ts'
import { MAX_AGE_DAYS, MAX_SPOOL_BYTES } from '../limits.ts'
import type { Files } from '../ports.ts'
import { type Health, readHealth } from './health.ts'
import { diskBytes, listOrNothing, Spool, type Spooled, spoolsFolder } from './spool.ts'

export const MAX_AGE_MS = MAX_AGE_DAYS * 24 * HOUR_MS

/** A new token leaves the destination the same; another tenant behind the same URL does not. */
export function destinationKey({ url, headers }: Destination): Promise<string> {
  return digest(16, url, headers['x-scope-orgid'])
}

export async function spoolFor(files: Files, dataFolder: string, destination: Destination): Promise<Spool> {
  return new Spool(files, `${spoolsFolder(dataFolder)}/${await destinationKey(destination)}`)
}

/** The spools of destinations that were set at some other time. */
export async function otherSpools(
  files: Files,
  dataFolder: string,
  own?: Spool,
): Promise<Array<{ spool: Spool; health: Health }>> {
  const parent = spoolsFolder(dataFolder)
  const folders = (await listOrNothing(files, parent))
    .filter(({ name }) => /^[\da-f]{16}$/.test(name))
    .map(({ name }) => `${parent}/${name}`)
    .filter((folder) => folder !== own?.folder)
  return Promise.all(
    folders.map(async (folder) => ({ spool: new Spool(files, folder), health: await readHealth(files, folder) })),
  )
}

/** A path that never existed on the same server was a slip in writing this destination, not another one. */
export function isMistypingOf(url: string, other: Health): boolean {
  const neverExisted = other.lastSuccessAt === undefined && [404, 405].includes(other.lastProblem?.status ?? 0)
  return neverExisted && other.url !== undefined && new URL(other.url).origin === new URL(url).origin
}

/** Answers how many batches moved. */
export async function moveAll(from: Spool, to: Spool): Promise<number> {
  let moved = 0
  for await (const hour of from.hours()) {
    for (const spooled of hour) {
      const batch = await from.read(spooled)
      if (typeof batch === 'string') continue
      await to.put(batch)
      if (await from.remove(batch)) moved++
    }
  }
  return moved
}

/** Removes batches from the oldest on for as long as `isExcess` says, and answers how many. */
export async function dropOldest(spool: Spool, now: number, isExcess: (oldest: Spooled) => boolean): Promise<number> {
  let dropped = 0
  for await (const hour of spool.hours(now)) {
    for (const spooled of hour) {
      if (!isExcess(spooled)) return dropped
      if (await spool.remove(spooled)) dropped++
    }
  }
  return dropped
}

export async function trimToSize(spool: Spool, now: number, limit = MAX_SPOOL_BYTES): Promise<number> {
  let { bytes } = await spool.backlog()
  return dropOldest(spool, now, (oldest) => {
    const isOver = bytes > limit
    bytes -= diskBytes(oldest)
    return isOver
  })
}
