// The journal: what the mod writes of each request, and the command reads. It is a folder for each UTC day, of pages.
// A page is one JSON file, which only the copy of the mod that began it ever replaces, and always whole.
import type { PlanUse } from './billing.ts'
import type { Rebuild } from './cache/rebuild.ts'
import type { Level } from './plan/reading.ts'
import type { Request } from './request.ts'
import type { ToolCall } from './tool-call.ts'

export const JOURNAL_VERSION = 1

/** Where the journal is, in Claude Code's config folder. A plugin's own data folder goes when it is uninstalled. */
export const JOURNAL_FOLDER = 'turnmeter/journal'

/** A page is written under this ending first, and then renamed. */
export const DRAFT_ENDING = '.draft'

type Common = {
  /** Two records with one key are the same, which a hot reload can leave on two pages. */
  key: number
  at: number
  /** Absent for the main conversation, as is the type. */
  agentId?: string | undefined
  agentType?: string | undefined
  branch?: string | undefined
}

/** A field that is absent is as in `emptyRequest`. */
export type JournalRequest = Common &
  Partial<Omit<Request, 'loop'>> & {
    plan?: PlanUse
    /** The plan's windows, where they have changed or a minute has passed. */
    limits?: Level[] | undefined
    /** The same for the requests of one turn. */
    turn?: number | undefined
    rebuild?: Rebuild | undefined
  }

export type JournalCall = Common & ToolCall

/** Where a session ran. `root` is its repository's main working copy, and `repository` that one's `owner/name`. */
export type Workplace = {
  directory: string
  root?: string | undefined
  repository?: string | undefined
  /** What started a session that has no terminal, in the words of a transcript's `entrypoint`. */
  entrypoint?: string | undefined
}

export type JournalPage = Workplace & {
  version: number
  session: string
  requests: JournalRequest[]
  calls: JournalCall[]
}

export function journalDay(at: number): string {
  return new Date(at).toISOString().slice(0, 'YYYY-MM-DD'.length)
}
