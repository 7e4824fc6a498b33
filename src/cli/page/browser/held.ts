import { inflateSync } from 'fflate'
import { AutoMap } from '../../auto-map.ts'
import { projectName } from '../../report/columns.ts'
import { fromColumnar } from '../columnar.ts'
import type { Blocks, Contents, Detail } from '../contents.ts'
import { isDay } from '../spans.ts'
import { minuteIn } from '../zone.ts'

/** What the page holds, unpacked, with the lists that no filter changes. */
export type Held = Contents & {
  /** Those with a request or a call, oldest first. A damaged time, such as one in the year 1, has no day. */
  days: string[]
  /** Dearest first. */
  models: string[]
  /** Dearest first. */
  causes: string[]
  /** By path. */
  projectNames: Map<string, string>
  minuteOf(at: number): string
  detailOf(session: string): Detail | undefined
}

function unpack<Item>(block: string): Item[] {
  const text = atob(block)
  const bytes = new Uint8Array(text.length)
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index)
  return fromColumnar(JSON.parse(new TextDecoder().decode(inflateSync(bytes)))) as Item[]
}

function dearestFirst(costs: Array<[name: string, usd: number]>): string[] {
  const sums = new Map<string, number>()
  for (const [name, usd] of costs) sums.set(name, (sums.get(name) ?? 0) + usd)
  return [...sums].sort(([, a], [, b]) => b - a).map(([name]) => name)
}

/** Projects that share a name go by their paths. */
function namesOf(projects: Set<string>): Map<string, string> {
  const alike = new AutoMap<string, string[]>(() => [])
  for (const project of projects) alike.of(projectName(project)).push(project)
  return new Map([...alike].flatMap(([name, paths]) => paths.map((path) => [path, paths.length > 1 ? path : name])))
}

export function heldIn(blocks: Blocks): Held {
  const [contents] = unpack<Contents>(blocks.contents) as [Contents]
  const { sums, calls, rebuilds, sessions, offsets } = contents
  const [days, projects] = [new Set(sums.map(({ day }) => day)), new Set(sums.map(({ loop }) => loop.project))]
  for (const { day, project } of calls) {
    days.add(day)
    projects.add(project)
  }
  const details = new AutoMap((block: number) => unpack<Detail>(blocks.details[block] as string))
  return {
    ...contents,
    days: [...days].filter(isDay).sort(),
    models: dearestFirst(sums.map(({ model, spend }) => [model, spend.usd])),
    causes: dearestFirst(rebuilds.map(({ rebuild, rebuildUsd }) => [rebuild.cause, rebuildUsd ?? 0])),
    projectNames: namesOf(projects),
    minuteOf: (at) => minuteIn(offsets, at),
    detailOf(id) {
      const block = sessions.find((session) => session.id === id)?.block
      return block === undefined ? undefined : details.of(block).find(({ session }) => session === id)
    },
  }
}
