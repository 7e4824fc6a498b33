// From what the user typed to the projects or the session that they mean.
import { existsSync, realpathSync } from 'node:fs'
import { repositoryName } from '../core/settings/repository.ts'
import { Refusal } from './errors.ts'
import { pathOf } from './folders.ts'
import { folderFor, type Home } from './history/homes.ts'
import { repositoryAt } from './history/repository.ts'
import { projectName } from './report/columns.ts'
import { eachPriced, type Query } from './report/query.ts'

/**
 * A path takes the projects in and under it, or the repository that it is in. A word takes the projects, worktrees and
 * repositories of that name, or failing that, with it in their path.
 */
export function chooseProjects(homes: readonly Home[], typed: string): Set<string> {
  const given = pathOf(typed)
  const path = existsSync(given) ? realpathSync(given) : given
  const word = typed.trim().toLowerCase()
  const isPath = /^[.~]|[\\/]/.test(typed)
  const hosted = isPath && repositoryName({ remote: typed, root: '' }).toLowerCase()
  const root = isPath && existsSync(path) ? repositoryAt(path)?.root : undefined
  const isUnder = (place: string): boolean => place.startsWith(path) && /^($|[\\/])/.test(place.slice(path.length))
  const isNamed = (place: string): boolean => projectName(place).toLowerCase() === word || folderFor(place) === typed
  const tests: Array<(home: Home) => boolean> = [
    ({ repository }) => [word, hosted].includes(repository?.toLowerCase() ?? '-'),
    ({ project, directory }) =>
      isPath ? project === root || isUnder(project) || isUnder(directory) : isNamed(project),
  ]
  if (!isPath || !existsSync(path)) {
    tests.push(
      ({ directory, repository = '' }) => isNamed(directory) || isNamed(repository),
      ({ project, repository = '' }) => `${project}\n${repository}`.toLowerCase().includes(word),
    )
  }
  const chosen = tests.map((test) => homes.filter(test)).find(({ length }) => length > 0)
  if (chosen || (isPath && existsSync(path))) return new Set(chosen?.map(({ project }) => project))
  throw new Refusal(`No project matches "${typed}". "turnmeter --by project" lists them.`)
}

/** `typed` is the start of an id, or `last` for the session with the latest request. */
export function chooseSession(query: Query, typed: string): string {
  const start = typed.trim().toLowerCase()
  const lastSeen = new Map<string, number>()
  eachPriced(query, ({ at, loop: { session } }) => {
    if (at > (lastSeen.get(session) ?? -Infinity)) lastSeen.set(session, at)
  })
  const latestFirst = [...lastSeen].sort(([, a], [, b]) => b - a).map(([session]) => session)
  const matches =
    start === 'last' ? latestFirst.slice(0, 1) : latestFirst.filter((id) => id.toLowerCase().startsWith(start))
  const match = matches.length === 1 ? matches[0] : matches.find((id) => id.toLowerCase() === start)
  if (match !== undefined) return match
  if (matches.length > 1) {
    throw new Refusal(`${matches.length} sessions start with "${typed}", such as ${matches[0]}. Give more of the id.`)
  }
  if (start === 'last') throw new Refusal('No session has made a request yet.')
  throw new Refusal(`No session with requests starts with "${typed}". "turnmeter --by session" lists them.`)
}
