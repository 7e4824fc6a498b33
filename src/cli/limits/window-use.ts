// One window's reading, shared out by session, project, agent type and rebuilds.
import { type Outlook, outlookOf } from '../../core/plan/forecast.ts'
import { countsAgainst } from '../../core/plan/reading.ts'
import { type Elsewhere, splitWindow } from '../../core/plan/split.ts'
import type { PlanWindow } from '../../core/plan/window.ts'
import {
  addRebuild,
  addRequest,
  emptyRebuildTally,
  emptyTally,
  type RebuildTally,
  type Tally,
} from '../../core/tally.ts'
import { AutoMap } from '../auto-map.ts'
import type { History } from '../history/history.ts'
import type { Priced } from '../history/sums.ts'
import { requestsBetween } from './requests.ts'
import { compareText, endOf, type PastWindows, startOf } from './windows.ts'

/** `percent` is in points of the window. `paths` are the files that its requests came from. */
export type Share = { name: string; percent: number; spend: Tally; project: string; paths: Set<string> }

const SPLITS = {
  sessions: ({ loop }: Priced) => loop.session,
  projects: ({ loop }: Priced) => loop.project,
  agentTypes: ({ loop }: Priced) => loop.agentType,
} as const
export type SplitName = keyof typeof SPLITS

/** Each of the lists adds up to `here`, and that with `elsewhere` to the reading. Rebuilds are a part of `here`. */
export type WindowUse = Record<SplitName, Share[]> & {
  window: PlanWindow
  outlook: Outlook
  here: { percent: number; spend: Tally }
  rebuilds: { percent: number; tally: RebuildTally }
  elsewhere: Elsewhere & { percent: number }
  /** What its sessions spent outside the plan: past a limit, or in fast mode. */
  outside: Tally
}

/** Claude Code's guess at a price is a better weight than none. */
const weightOf = ({ usd, hostUsd }: Priced): number => usd ?? hostUsd ?? 0

function sharesBy(nameOf: (request: Priced) => string, requests: Priced[], points: number[]): Share[] {
  const shares = new AutoMap((name: string): Share => {
    return { name, percent: 0, spend: emptyTally(), project: '', paths: new Set() }
  })
  requests.forEach((request, index) => {
    const share = shares.of(nameOf(request))
    share.percent += points[index] as number
    share.project = request.loop.project
    share.paths.add(request.loop.path)
    addRequest(share.spend, request)
  })
  return [...shares.values()].sort(
    (a, b) => b.percent - a.percent || b.spend.usd - a.spend.usd || compareText(a.name, b.name),
  )
}

function useOf(window: PlanWindow, requests: readonly Priced[], now: number): WindowUse {
  const counted: Priced[] = []
  const outside = emptyTally()
  for (const request of requests) {
    if (countsAgainst(window.kind, request)) counted.push(request)
    else addRequest(outside, request)
  }
  const charges = counted.map((request) => ({ at: request.at, usd: weightOf(request) }))
  const { shares, elsewhere } = splitWindow(window, charges)
  const here = { percent: 0, spend: emptyTally() }
  const rebuilds = { percent: 0, tally: emptyRebuildTally() }
  counted.forEach((request, index) => {
    const points = shares[index] as number
    here.percent += points
    addRequest(here.spend, request)
    addRebuild(rebuilds.tally, request)
    if (request.rebuildUsd && points > 0)
      rebuilds.percent += points * Math.min(1, request.rebuildUsd / weightOf(request))
  })
  return {
    window,
    outlook: outlookOf(window, now),
    here,
    rebuilds,
    outside,
    elsewhere: { percent: elsewhere.beforeFirstReading + elsewhere.whileIdle + elsewhere.unexplained, ...elsewhere },
    sessions: sharesBy(SPLITS.sessions, counted, shares),
    projects: sharesBy(SPLITS.projects, counted, shares),
    agentTypes: sharesBy(SPLITS.agentTypes, counted, shares),
  }
}

export function windowUses(history: History, past: PastWindows, now: number): WindowUse[] {
  const { windows } = past
  if (windows.length === 0) return []
  const since = windows.reduce((first, window) => Math.min(first, startOf(window)), Infinity)
  const until = windows.reduce((last, window) => Math.max(last, endOf(window), window.readAt + 1), 0)
  const made = new Map(windows.map((window): [PlanWindow, number[]] => [window, []]))
  const { listed, priced } = requestsBetween(history, since, until, () => true)
  for (const { row } of listed) for (const window of past.windowsOf(priced(row))) made.get(window)?.push(row)
  return [...made].map(([window, rows]) => useOf(window, rows.map(priced), now))
}
