// All that a page holds. gather.ts picks each field by name, so that no transcript's path or text can come along.
import type { CallSum, Sum } from '../history/sums.ts'
import type { Rebuilt } from '../report/rebuild-tables.ts'
import type { ResultRow, TurnRow } from '../report/session-tables.ts'
import type { Address } from './address.ts'
import type { Offsets } from './zone.ts'

/** The latest sessions have each of their requests in the page, up to this many in all. */
export const MAX_DETAILED_REQUESTS = 200_000

export type HeldRebuild = Rebuilt & { day: string }

/** A request as a point on a chart. No figure is summed from these, so they can be rounded. */
export type Point = {
  epochMinute: number
  context: number
  microUsd: number | undefined
  model: string
  agentType: string
  isMain: boolean
  hasRebuilt: boolean
}

/** What is unpacked only when its session is opened. */
export type Detail = {
  session: string
  points: Point[]
  /** The dearest few. */
  turns: TurnRow[]
  turnCount: number
  /** The largest few. */
  results: ResultRow[]
}

/** The best change of a setting, in words. */
export type HeldAdvice = { change: string; saving: string; reasons: string[] }

export type Contents = {
  /** The command's period and project, in words. */
  label: string
  /** Whether the period may have left out a part of a session. */
  isBounded: boolean
  /** The end of the period, or else the day that the page was written. */
  lastDay: string
  timezone: string
  offsets: Offsets
  top: number
  opening: Address
  advice: HeldAdvice | undefined
  sums: Sum[]
  calls: CallSum[]
  rebuilds: HeldRebuild[]
  /** By session: the subagents that have no transcript after the period's end either. Absent if it has no end. */
  missing: Array<{ session: string; types: Array<{ type: string; count: number }> }> | undefined
  /** `block` is where its `Detail` is, if the page has one. */
  sessions: Array<{ id: string; firstAt: number; block: number | undefined }>
}

/** Each block is a list, as columnar JSON, deflated and in base64. `contents` is a list of one. */
export type Blocks = { contents: string; details: string[] }
