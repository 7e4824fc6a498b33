// From what the user typed to the projects or the session that they mean.
import { existsSync, realpathSync } from 'node:fs'
import { Refusal } from './errors.ts'
import { pathOf } from './folders.ts'
import { folderFor, type History } from './history/history.ts'
import { projectName } from './report/columns.ts'
import { eachPriced, type Query } from './report/query.ts'

/** A path takes the projects in and under it. A word takes those of that name, or failing that, with it in their path. */
export function chooseProjects(history: History, typed: string): Set<string> {
  const projects = [...new Set(history.projects)]
  const given = pathOf(typed)
  const path = existsSync(given) ? realpathSync(given) : given
  const word = typed.toLowerCase()
  const isPath = /^[.~]|[\\/]/.test(typed)
  const isUnder = (project: string): boolean =>
    project.startsWith(path) && /^($|[\\/])/.test(project.slice(path.length))
  const isNamed = (project: string): boolean =>
    projectName(project).toLowerCase() === word || folderFor(project) === typed
  const exact = projects.filter(isPath ? isUnder : isNamed)
  if (exact.length > 0 || (isPath && existsSync(path))) return new Set(exact)
  const near = projects.filter((project) => project.toLowerCase().includes(word))
  if (near.length > 0) return new Set(near)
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
