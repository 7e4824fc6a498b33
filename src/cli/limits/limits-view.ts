import { plural } from '../../core/format/numbers.ts'
import { outlookOf } from '../../core/plan/forecast.ts'
import { lastStep, type PlanWindow } from '../../core/plan/window.ts'
import { outlookText, roughly, windowLabel } from '../../core/plan/wording.ts'
import { addTally, emptyTally } from '../../core/tally.ts'
import { DAY_MS, MINUTE_MS } from '../../core/time.ts'
import { type Query, windowJson } from '../report/query.ts'
import { costText } from '../report/spend.ts'
import type { Page, View } from '../report/view.ts'
import { blockFigures, blockLine, blockTable } from './block-tables.ts'
import { type Block, blocksIn } from './blocks.ts'
import { blockCsv, blockJson, CSV_COLUMNS, windowUseCsv, windowUseJson } from './limits-data.ts'
import { currentTables, pastTable } from './window-tables.ts'
import { type WindowUse, windowUses } from './window-use.ts'
import { PastWindows } from './windows.ts'

/** How far back blocks are listed when no period is given. */
const RECENT_BLOCKS_MS = 3 * DAY_MS
/** A status line names the age of a reading that is older than this. */
const FRESH_MS = 10 * MINUTE_MS

const ESTIMATES =
  '~ marks an estimate. Readings are coarse and cover the whole account. Elsewhere is other machines, claude.ai and sessions without the mod.'
const NO_READINGS =
  "There are no readings of a plan for this time. The mod keeps them on a subscription. Blocks have only this machine's requests, at API prices."

function currentLine(windows: readonly PlanWindow[], now: number): string {
  const age = now - Math.max(...windows.map(({ readAt }) => readAt))
  const levels = windows.map((window) => `${windowLabel(window.kind)} ${outlookText(outlookOf(window, now), now)}`)
  return [...levels, ...(age > FRESH_MS ? [`read ${roughly(age)} ago`] : [])].join(' · ')
}

function periodLine(label: string, windows: readonly PlanWindow[], blocks: readonly Block[]): string {
  const spend = emptyTally()
  for (const block of blocks) addTally(spend, block.spend)
  const full = windows.filter((window) => lastStep(window).percent >= 100).length
  const parts = [
    windows.length > 0 && `${plural(windows.length, 'window')}, ${full} full`,
    (blocks.length > 0 || windows.length === 0) && `${plural(blocks.length, 'block')} (${costText(spend)})`,
  ]
  return `${label}: ${parts.filter(Boolean).join(' · ')}`
}

function outsideNotes(uses: readonly WindowUse[]): string[] {
  return uses
    .filter(({ outside }) => outside.usd > 0)
    .map(({ window, outside }) => {
      return `In the ${windowLabel(window.kind)} window, another ${costText(outside)} was outside the plan: past a limit, or in fast mode.`
    })
}

/** With `isNow`, the windows that are open, or else the latest blocks. Otherwise, those of the query's period. */
export function limitsView(query: Query, isNow: boolean, now: number): View {
  const { history, filter, label, top } = query
  const fromNow = { since: now, until: Infinity }
  const past = new PastWindows(history, isNow ? fromNow : filter)
  const hasWindows = past.windows.length > 0
  const uses = (): WindowUse[] => windowUses(history, past, now)

  function blocks(reachMs = RECENT_BLOCKS_MS): Block[] {
    if (isNow) return hasWindows ? [] : blocksIn(history, { ...fromNow, since: now - reachMs }, () => true, now)
    return blocksIn(history, filter, (request) => past.windowsOf(request).length === 0, now)
  }

  function short(): string {
    if (!isNow) return periodLine(label, past.windows, blocks())
    if (hasWindows) return currentLine(past.windows, now)
    const current = blocks(0).find(({ isCurrent }) => isCurrent)
    return current ? blockLine(current, now) : 'block: none open'
  }

  function page(): Page {
    const [used, listed] = [uses(), blocks()]
    if (hasWindows) {
      const tables = isNow
        ? currentTables(used, top, now)
        : [pastTable(used, now), blockTable('Five-hour blocks of requests without readings', listed)]
      const notes = [...(isNow ? outsideNotes(used) : []), ESTIMATES]
      return { title: isNow ? 'Plan limits' : `Plan limits, ${label}`, figures: [], tables, notes }
    }
    const current = listed.find(({ isCurrent }) => isCurrent)
    return {
      title: `Five-hour blocks, ${isNow ? 'last 3 days' : label}`,
      lead: listed.length === 0 ? ['No requests.'] : [],
      figures: current ? blockFigures(current, now) : [],
      tables: [blockTable('Blocks', listed)],
      notes: [NO_READINGS],
    }
  }

  return {
    short,
    page,
    json: () => ({
      window: isNow ? null : windowJson(query),
      windows: uses().map((use) => windowUseJson(use, now)),
      blocks: blocks().map(blockJson),
    }),
    csv: () => ({ columns: CSV_COLUMNS, rows: [...uses().flatMap(windowUseCsv), ...blocks().map(blockCsv)] }),
  }
}
