import type { Skipped } from '../transcripts/files.ts'
import { hasRecords } from '../transcripts/scan.ts'
import type { Home } from './homes.ts'
import { distinct, type Source } from './piece.ts'
import { isTrunk } from './records/pull-requests.ts'

/** What holds for the whole history, whichever period is asked for. */
export type Facts = {
  homes: Home[]
  /** Every spelling of every skill. */
  skills: string[]
  /** The pull requests that were opened from a branch of their own, oldest first. */
  branches: Array<{ project: string; branch: string; name: string; at: number }>
  skipped: Skipped[]
}

export const NO_FACTS: Facts = { homes: [], skills: [], branches: [], skipped: [] }

/** The facts of `sources`, with those known from `before`, in which the same files may have been otherwise. */
export function factsOf(sources: readonly Source[], before: Facts): Facts {
  const pieces = sources.flat()
  const paths = new Set(sources.map(([{ path }]) => path))
  const homes = sources.filter((source) => source.some(({ scan }) => hasRecords(scan))).map(([{ home }]) => home)
  const branches = pieces.flatMap(({ home: { project }, scan }) =>
    scan.pullRequests.flatMap(({ branch, name, at }) =>
      branch === undefined || isTrunk(branch) ? [] : [{ project, branch, name, at }],
    ),
  )
  return {
    homes: distinct(
      [...homes, ...before.homes],
      ({ folder, directory, project, repository }) => `${folder} ${directory} ${project} ${repository}`,
    ),
    skills: [...new Set([...before.skills, ...pieces.flatMap(({ scan }) => scan.skills)])],
    branches: distinct(
      [...before.branches, ...branches].sort((a, b) => a.at - b.at),
      ({ project, branch, name }) => `${project} ${branch} ${name}`,
    ),
    skipped: [
      ...before.skipped.filter(({ path }) => !paths.has(path)),
      ...sources.flatMap(([{ path, scan }]) => scan.skipped.map((skipped) => ({ path, ...skipped }))),
    ],
  }
}
