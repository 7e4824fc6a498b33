// From what the user typed to the projects or the session that they mean.
import { existsSync, realpathSync } from 'node:fs'
import { repositoryName } from '../core/settings/repository.ts'
import { Refusal } from './errors.ts'
import { pathOf } from './folders.ts'
import { folderFor, type Home } from './history/homes.ts'
import { repositoryAt } from './history/repository.ts'
import { projectName } from './report/columns.ts'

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
