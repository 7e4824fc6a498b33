// From what the user typed to the session that they mean.
import { MAIN } from '../core/request.ts'
import { Refusal } from './errors.ts'
import type { Sum } from './history/sums.ts'
import { shortId } from './report/columns.ts'
import { groupsOf } from './report/groups.ts'
import { type Query, sumsOf } from './report/query.ts'
import { titleOf } from './transcripts/titles.ts'

/** `agentId` is there when the session was asked for by one of its subagents. */
export type Choice = { session: string; agentId?: string }

const WHOLE_ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/
/** This is taken for an id even if a title quotes it. */
const SURELY_ID = /^(?:agent-)?[\da-f]{8}[\da-f-]*$/
const MAX_TITLES_NAMED = 3

const folded = (text: string): string => text.trim().normalize().toLowerCase().replace(/\s+/g, ' ')

export function inSession(query: Query, session: string): Query {
  return { ...query, filter: { ...query.filter, sessions: new Set([session]) } }
}

/** The one id that is `start` or begins with it. */
function idStarting(start: string, ids: Iterable<string>, kind: string): string | undefined {
  const matches = [...new Set(ids)].filter((id) => id.toLowerCase().startsWith(start))
  const match = matches.length === 1 ? matches[0] : matches.find((id) => id.toLowerCase() === start)
  if (match !== undefined || matches.length === 0) return match
  throw new Refusal(`${matches.length} ${kind} start with "${start}", such as ${matches[0]}. Give more of the id.`)
}

function bySubagent(latestFirst: readonly Sum[], typed: string): Choice | undefined {
  const loops = latestFirst.map(({ loop }) => loop).filter(({ agentId }) => agentId !== MAIN)
  const ids = loops.map(({ agentId }) => agentId)
  const agentId = idStarting(typed.replace(/^agent-(?=.)/, ''), ids, 'subagents')
  const loop = loops.find((other) => other.agentId === agentId)
  return loop && { session: loop.session, agentId: loop.agentId }
}

/** The session whose title is `typed`, or else has all of its words. */
function byTitle(query: Query, sums: readonly Sum[], typed: string): Choice | undefined {
  const words = typed.split(' ')
  const near = groupsOf(sums, 'session', query.history)
    .sort((a, b) => b.lastAt - a.lastAt)
    .map(({ name, paths }) => ({ session: name, title: titleOf(name, paths) }))
    .filter(({ title }) => words.every((word) => folded(title).includes(word)))
  const exact = near.filter(({ title }) => folded(title) === typed)
  const matches = exact.length > 0 ? exact : near
  if (matches.length <= 1) return matches[0] && { session: matches[0].session }
  const named = matches.slice(0, MAX_TITLES_NAMED).map(({ session, title }) => `${shortId(session)} "${title}"`)
  throw new Refusal(
    `${matches.length} sessions have "${typed}" in their title. The latest are ${named.join(', ')}. Give an id, or more words.`,
  )
}

/** `text` is `last`, the start of a session's id, the start of a subagent's, or words of a title, tried in that order. */
export function chooseSession(query: Query, text: string): Choice {
  const typed = folded(text)
  if (WHOLE_ID.test(typed) && sumsOf(inSession(query, typed)).length > 0) return { session: typed }
  const latestFirst = sumsOf(query).toSorted((a, b) => b.lastAt - a.lastAt)
  const sessions = latestFirst.map(({ loop }) => loop.session)
  const session = typed === 'last' ? sessions[0] : idStarting(typed, sessions, 'sessions')
  if (session !== undefined) return { session }
  if (typed === 'last') throw new Refusal('No session has made a request yet.')
  const choice =
    bySubagent(latestFirst, typed) ?? (SURELY_ID.test(typed) ? undefined : byTitle(query, latestFirst, typed))
  if (choice) return choice
  throw new Refusal(
    `No session with requests has "${text}" as its id, as a subagent's or in its title. "turnmeter --by session" lists them.`,
  )
}
