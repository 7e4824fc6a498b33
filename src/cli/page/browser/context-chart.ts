// One session's context, request by request. Requests stand evenly apart, so that a night's break takes no room.
import { causeText } from '../../../core/cache/rebuild.ts'
import { compact, dollars, whole } from '../../../core/format/numbers.ts'
import { printable } from '../../../core/format/text.ts'
import type { HeldRebuild, Point } from '../contents.ts'
import { tickText } from '../spans.ts'
import { barChart, barsThatFit } from './bar-chart.ts'
import { chartFrame, colour, legend, type Paint, valueAxis } from './chart-frame.ts'
import type { Child } from './elements.ts'
import { labelRoom, rebuildLabels } from './rebuild-labels.ts'

/** A request, numbered from 1, with its time as `YYYY-MM-DD HH:MM`. */
export type Step = Point & { number: number; minute: string; rebuild: HeldRebuild | undefined }

type Kind = { name: string; paint: Paint; has(step: Step): boolean }

const MAIN: Kind = { name: 'Main conversation', paint: 'blue', has: ({ isMain }) => isMain }
const OTHERS: Kind = { name: 'Subagents and others', paint: 'grey', has: ({ isMain }) => !isMain }
const REBUILDS: Kind = { name: 'Cache rebuild', paint: 'red', has: ({ rebuild }) => rebuild !== undefined }

const MARKS = { showLine: false, pointStyle: 'rectRot', pointRadius: 7, pointHoverRadius: 9 }

/** With more requests than this, a dot for each would only thicken the line. */
const MAX_DOTS = 60

function tickOf(steps: Step[]): (step: Step) => string {
  const dayOf = (step: Step | undefined): string => step?.minute.split(' ')[0] ?? ''
  const isOneDay = dayOf(steps[0]) === dayOf(steps.at(-1))
  return (step) => `${isOneDay ? '' : `${tickText(dayOf(step), 'day')} `}${step.minute.split(' ')[1]}`
}

function linesOf({ context, microUsd, agentType, model, rebuild }: Step): string[] {
  return [
    `${agentType}, ${model}`,
    `Context: ${compact(context)}`,
    `Cost: ${dollars(microUsd && microUsd / 1e6)}`,
    ...(rebuild ? [`Rebuild: ${dollars(rebuild.rebuildUsd)} over a cache hit`, causeText(rebuild.rebuild)] : []),
  ].map(printable)
}

export function contextChart(steps: Step[]): Child[] {
  const tick = tickOf(steps)
  const stepAt = (number: unknown): Step | undefined => steps[Number(number) - 1]
  const dataset = ({ paint, has }: Kind) => ({
    data: steps.filter(has).map(({ number, context }) => ({ x: number, y: context })),
    borderColor: colour(paint),
    backgroundColor: colour(paint),
    clip: false as const,
  })
  const dot = steps.length <= MAX_DOTS ? 2.5 : 0
  const marks = steps.flatMap(({ rebuild, number, context }) =>
    rebuild ? [{ ...rebuild, x: number, y: context }] : [],
  )
  const frame = chartFrame<'line'>('Context of each request, with cache rebuilds marked', 'tall', () => ({
    type: 'line',
    data: {
      // The first is drawn on top.
      datasets: [
        { ...dataset(REBUILDS), ...MARKS, borderColor: colour('card') },
        { ...dataset(MAIN), fill: true, backgroundColor: `${colour('blue')}26`, borderWidth: 2, pointRadius: dot },
        { ...dataset(OTHERS), showLine: false, borderWidth: 0, pointRadius: dot || 1.75 },
      ],
    },
    options: {
      parsing: false,
      layout: { padding: { top: labelRoom(marks) } },
      interaction: { mode: 'nearest', axis: 'xy', intersect: false },
      scales: {
        x: {
          type: 'linear',
          min: 0.5,
          max: steps.length + 0.5,
          grid: { display: false },
          ticks: {
            precision: 0,
            maxRotation: 0,
            autoSkipPadding: 20,
            includeBounds: false,
            callback(number) {
              const step = stepAt(number)
              return step && tick(step)
            },
          },
        },
        y: valueAxis('tokens'),
      },
      plugins: {
        tooltip: {
          displayColors: false,
          // A rebuild's mark lies on its request's own point.
          filter: (_, index) => index === 0,
          callbacks: {
            title: ([item]) => `Request ${whole(item?.parsed.x ?? 0)}, ${stepAt(item?.parsed.x)?.minute}`,
            label: ({ parsed }) => linesOf(stepAt(parsed.x) as Step),
          },
        },
      },
    },
    plugins: [rebuildLabels(marks)],
  }))
  return [frame, legend([MAIN, OTHERS, REBUILDS].filter(({ has }) => steps.some(has)))]
}

/** Where requests are too many for the width, a bar is the sum of several in a row. */
export function costChart(steps: Step[]): { title: string; chart: Child[] } {
  const size = Math.ceil(steps.length / barsThatFit())
  const runs = Array.from({ length: Math.ceil(steps.length / size) }, (_, run) =>
    steps.slice(run * size, (run + 1) * size),
  )
  const tick = tickOf(steps)
  const title = size === 1 ? 'Cost of each request' : `Cost of every ${whole(size)} requests`
  const rebuildUsd = (step: Step): number => step.rebuild?.rebuildUsd ?? 0
  const restUsd = (step: Step): number => Math.max(0, (step.microUsd ?? 0) / 1e6 - rebuildUsd(step))
  const series = [MAIN, OTHERS, REBUILDS].map((kind) => {
    const usd = kind === REBUILDS ? rebuildUsd : restUsd
    return { ...kind, values: runs.map((run) => run.filter(kind.has).reduce((sum, step) => sum + usd(step), 0)) }
  })
  const bars = runs.map((run) => {
    const [first, last] = [run[0], run.at(-1)] as [Step, Step]
    const which = first === last ? `Request ${whole(first.number)}` : `${whole(first.number)} to ${whole(last.number)}`
    return { tick: tick(first), title: `${which}, ${first.minute}` }
  })
  return { title, chart: barChart({ label: title, measure: 'usd', height: 'low', bars, series }) }
}
