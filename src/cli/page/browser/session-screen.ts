import { whole } from '../../../core/format/numbers.ts'
import type { Sum } from '../../history/sums.ts'
import { usdOf } from '../../report/columns.ts'
import { partTable } from '../../report/cost-parts.ts'
import { modelTable } from '../../report/group-table.ts'
import { dearestRebuilds, rebuildColumns } from '../../report/rebuild-tables.ts'
import {
  resultColumns,
  SUBAGENT_COLUMNS,
  sessionFigures,
  subagentsIn,
  turnColumns,
} from '../../report/session-tables.ts'
import { rankingsOf } from '../../report/usage.ts'
import { type Detail, MAX_DETAILED_REQUESTS } from '../contents.ts'
import { contextChart, costChart, type Step } from './context-chart.ts'
import { type Child, card, emptyCard, figures, footnotes, notes } from './elements.ts'
import { usageNotes } from './overview-tab.ts'
import { causeCard } from './rebuilds-tab.ts'
import { missingIn, type Selection } from './selection.ts'
import { reportCard, tableCard } from './table.ts'

const MAX_NAMES = 3

/** Its project, branches and pull requests. */
export function sessionSubtitle({ address, sums }: Selection): Array<string | undefined> {
  const namesOf = (nameOf: (sum: Sum) => string | undefined): string => {
    const names = [...new Set(sums.map(nameOf))].filter(Boolean)
    const more = names.length > MAX_NAMES ? ` and ${whole(names.length - MAX_NAMES)} more` : ''
    return names.slice(0, MAX_NAMES).join(', ') + more
  }
  const places = [namesOf(({ loop }) => loop.project), namesOf(({ loop }) => loop.branch)]
  return [...places, namesOf(({ pullRequest }) => pullRequest), address.session]
}

function stepsOf({ held, rebuilds }: Selection, { points }: Detail): Step[] {
  const inOrder = rebuilds.toSorted((a, b) => a.at - b.at).values()
  return points.map((point, index) => ({
    ...point,
    number: index + 1,
    minute: held.minuteOf(point.epochMinute * 60_000),
    rebuild: point.hasRebuilt ? inOrder.next().value : undefined,
  }))
}

function chartCards(selection: Selection, id: string, detail: Detail | undefined): Child[] {
  if (!detail) {
    // The command is there to be pasted into a shell.
    const typed = /^\w[\w-]*$/.test(id) ? id : 'ID'
    const text =
      `A page holds single requests only for its latest sessions, up to ${whole(MAX_DETAILED_REQUESTS)} requests. ` +
      `The figures here are complete. For the charts, run: turnmeter session ${typed} --html FILE`
    return [emptyCard('No charts for this session', text)]
  }
  const steps = stepsOf(selection, detail)
  if (steps.length === 0) return []
  const cost = costChart(steps)
  const hint = notes(['Requests stand evenly apart, in the order that they were answered.'])
  return [
    card('Context over time', { isWide: true }, ...contextChart(steps), ...hint),
    card(cost.title, { isWide: true }, ...cost.chart),
  ]
}

export function sessionScreen(selection: Selection): Child[] {
  const { held, address, sums, calls, rebuilds } = selection
  const { top, minuteOf } = held
  const id = address.session as string
  const usage = rankingsOf(sums, calls, missingIn(selection))
  const detail = held.detailOf(id)
  const firstAt = held.sessions.find((session) => session.id === id)?.firstAt ?? 0
  const lastAt = sums.reduce((last, sum) => Math.max(last, sum.lastAt), firstAt)
  const ofAll = (shown: unknown[], all: number): string[] =>
    shown.length < all ? [`The page holds these ${whole(shown.length)} of ${whole(all)}.`] : []
  return [
    figures(sessionFigures(usage.totals.spend, { firstAt, lastAt, toolCalls: usage.toolCalls }, minuteOf)),
    held.isBounded && footnotes([`Only requests within the page's own period are counted: ${held.label}.`]),
    ...chartCards(selection, id, detail),
    tableCard('Dearest rebuilds', dearestRebuilds(rebuilds), rebuildColumns(minuteOf, []), { top }),
    causeCard(rebuilds),
    reportCard(partTable(usage.totals, usage.missing), { top: Infinity }),
    detail &&
      tableCard('Dearest turns', detail.turns, turnColumns(minuteOf), {
        top,
        size: usdOf,
        notes: ofAll(detail.turns, detail.turnCount),
      }),
    tableCard('Dearest subagents', subagentsIn(sums), SUBAGENT_COLUMNS, { top, size: usdOf }),
    detail &&
      tableCard('Largest tool results', detail.results, resultColumns(minuteOf), {
        top,
        size: ({ resultTokens }) => resultTokens,
        notes: ofAll(detail.results, usage.toolCalls),
      }),
    reportCard(modelTable(usage.models), { top }),
    usageNotes(usage),
  ]
}
