import { compact, percent, whole } from '../../core/format/numbers.ts'
import type { Tally } from '../../core/tally.ts'
import { hitRatio, tokenCount } from '../../core/tokens.ts'
import { costText } from './spend.ts'
import type { Column, Page } from './view.ts'

type Spender = { spend: Tally }

/** The columns of any row that has requests of its own. */
export const SPEND = {
  requests: { heading: 'Requests', cell: ({ spend }) => whole(spend.requests), spare: 1 },
  input: { heading: 'Input', cell: ({ spend }) => compact(spend.tokens.input), spare: 7 },
  output: { heading: 'Output', cell: ({ spend }) => compact(spend.tokens.output), spare: 4 },
  read: { heading: 'Cache read', cell: ({ spend }) => compact(spend.tokens.cacheRead), spare: 5 },
  written: { heading: 'Cache write', cell: ({ spend }) => compact(spend.tokens.cacheCreation), spare: 6 },
  tokens: { heading: 'Tokens', cell: ({ spend }) => compact(tokenCount(spend.tokens)), spare: 3 },
  hit: { heading: 'Hit', cell: ({ spend }) => percent(hitRatio(spend.tokens)), spare: 2 },
  cost: { heading: 'Cost', cell: ({ spend }) => costText(spend) },
} as const satisfies Record<string, Column<Spender>>

export const usdOf = ({ spend }: Spender): number => spend.usd

export function named(heading: string): Column<{ name: string }> {
  return { heading, cell: ({ name }) => name, isText: true }
}

export function tokenFigures({ tokens }: Tally): Page['figures'] {
  return [
    ['Cache hit ratio', percent(hitRatio(tokens))],
    ['Input tokens', whole(tokens.input)],
    ['Output tokens', whole(tokens.output)],
    ['Cache read', whole(tokens.cacheRead)],
    ['Cache write', whole(tokens.cacheCreation)],
  ]
}

/** The last part of a project's path, on any platform. */
export function projectName(project: string): string {
  return project.split(/[\\/]/).findLast(Boolean) ?? project
}

/** Enough of a session's id for `turnmeter session`. */
export function shortId(session: string): string {
  return session.slice(0, 8)
}

export function sessionLabel(session: string): string {
  return `session ${shortId(session)}`
}
