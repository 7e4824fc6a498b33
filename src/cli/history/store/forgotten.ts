// What the user has asked to forget. The rule stays, or the transcripts that are still there would bring it all back.
import { hash } from '../../../core/hash.ts'
import type { HostTotal } from '../../transcripts/scan.ts'
import { repack, timeAt, WIDTH } from '../../transcripts/tables.ts'
import type { Home } from '../homes.ts'
import type { Piece } from '../piece.ts'

export const RULE_VERSION = 1
export const RULE_NAME = /^forgotten-[0-9a-z]+\.json$/

/** From `since` up to but not including `until`. Projects are hashed, so that the rule does not name them. */
export type Rule = { version: number; since: number; until: number; projects?: number[] | undefined }

export function ruleFor(since: number, until: number, projects: Iterable<string> | undefined): Rule {
  const hashes = projects && [...projects].map((project) => hash(project))
  return { version: RULE_VERSION, since: Math.max(0, since), until, projects: hashes }
}

export function rulesFor(rules: readonly Rule[], { project, directory }: Pick<Home, 'project' | 'directory'>): Rule[] {
  return rules.filter(
    ({ projects }) => !projects || projects.includes(hash(project)) || projects.includes(hash(directory)),
  )
}

export function isForgotten(rules: readonly Rule[], from: number, to = from): boolean {
  return rules.some(({ since, until }) => to >= since && from < until)
}

/** The piece itself if nothing in it is forgotten. */
export function withoutForgotten<Given extends Piece>(piece: Given, all: readonly Rule[]): Given {
  const rules = all.length > 0 ? rulesFor(all, piece.home) : all
  if (rules.length === 0) return piece
  const { scan } = piece
  const hasRows = (['requests', 'calls'] as const).some((table) => {
    for (let cell = 0; cell < scan[table].length; cell += WIDTH[table]) {
      if (isForgotten(rules, timeAt(scan[table], cell))) return true
    }
    return false
  })
  // A total that spans forgotten requests would bring their cost back as spend that no request explains.
  const isKept = ({ startedAt, at }: HostTotal): boolean => !isForgotten(rules, startedAt, at)
  const hostTotals = scan.hostTotals.filter(isKept)
  const pullRequests = scan.pullRequests.filter(({ at }) => !isForgotten(rules, at))
  if (!hasRows && hostTotals.length + pullRequests.length === scan.hostTotals.length + scan.pullRequests.length)
    return piece
  const tables = repack([scan], (_table, _row, at) => !isForgotten(rules, at))
  const isEmpty = tables.loops.length === 0
  const agents = isEmpty ? [] : scan.agents
  const readings = scan.readings?.filter(({ at }) => !isForgotten(rules, at))
  const checkpoint =
    scan.checkpoint && isForgotten(rules, scan.checkpoint.cursor.prefix?.at ?? 0) ? undefined : scan.checkpoint
  return {
    ...piece,
    scan: {
      ...scan,
      ...tables,
      agents,
      hostTotals,
      pullRequests,
      readings,
      checkpoint,
      ...(isEmpty && { skipped: [] }),
    },
  }
}
