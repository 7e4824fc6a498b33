// Price and cause of the dearest rebuilds, in lanes above a chart, each with a line down to its mark.
import type { Chart, Plugin } from 'chart.js'
import { CAUSES } from '../../../core/cache/causes.ts'
import { dollars } from '../../../core/format/numbers.ts'
import type { Rebuilt } from '../../report/rebuild-tables.ts'
import { colour } from './chart-frame.ts'

/** `x` and `y` are on the chart's scales. */
export type Mark = Rebuilt & { x: number; y: number }

type Label = { text: string; lane: number; left: number; right: number; x: number; y: number }

const LANES = 3
const LANE_HEIGHT = 17
const GAP = 6
const MARK_RADIUS = 7
const MAX_LABELS = 12

/** The room that the labels need above the chart. */
export function labelRoom(marks: readonly Mark[]): number {
  return Math.min(marks.length, LANES) * LANE_HEIGHT + GAP
}

/** Lane 0 is the lowest, so a label's line passes through the lanes below its own. */
function collide(one: Label, other: Label): boolean {
  if (one.lane === other.lane) return one.left < other.right + GAP && other.left < one.right + GAP
  const [lower, upper] = one.lane < other.lane ? [one, other] : [other, one]
  return upper.x > lower.left - GAP / 2 && upper.x < lower.right + GAP / 2
}

/** A label stands over its mark or to one side, where it is least in the way. One that finds no room is left out. */
function place(marks: readonly Mark[], { ctx, scales, chartArea, width }: Chart<'line'>): Label[] {
  const lanes = Math.min(marks.length, LANES)
  const waiting = marks
    .toSorted((a, b) => (b.rebuildUsd ?? 0) - (a.rebuildUsd ?? 0))
    .slice(0, MAX_LABELS)
    .map(({ rebuild, rebuildUsd, x, y }) => ({
      text: `${dollars(rebuildUsd)} ${CAUSES[rebuild.cause].label}`,
      x: scales.x?.getPixelForValue(x) ?? 0,
      y: scales.y?.getPixelForValue(y) ?? 0,
    }))
  // A label shuts the lanes above it to the marks that it stands over.
  const harm = ({ lane, left, right }: Label): number =>
    waiting.filter(({ x }) => x > left - GAP / 2 && x < right + GAP / 2).length * (lanes - 1 - lane)
  const labels: Label[] = []
  for (let mark = waiting.shift(); mark; mark = waiting.shift()) {
    const { text, x, y } = mark
    const size = ctx.measureText(text).width
    const lefts = [x - size / 2, x - size + GAP, x - GAP]
    const [best] = Array.from({ length: lanes }, (_, lane) => lane)
      .flatMap((lane) =>
        lefts.map((wish) => {
          const left = Math.max(chartArea.left, Math.min(wish, width - size))
          return { text, lane, left, right: left + size, x, y }
        }),
      )
      .filter((label) => !labels.some((other) => collide(label, other)))
      .sort((a, b) => harm(a) - harm(b))
    if (best) labels.push(best)
  }
  return labels
}

export function rebuildLabels(marks: readonly Mark[]): Plugin<'line'> {
  function beforeDatasetsDraw(chart: Chart<'line'>): void {
    const { ctx, chartArea } = chart
    ctx.save()
    ctx.font = `12px ${getComputedStyle(document.body).fontFamily}`
    ctx.textBaseline = 'bottom'
    for (const { text, lane, left, x, y } of place(marks, chart)) {
      const bottom = chartArea.top - GAP - lane * LANE_HEIGHT
      ctx.fillStyle = colour('red')
      ctx.fillText(text, left, bottom)
      ctx.fillStyle = `${colour('red')}66`
      ctx.fillRect(Math.round(x - 0.5), bottom, 1, Math.max(0, y - MARK_RADIUS - bottom))
    }
    ctx.restore()
  }
  return { id: 'rebuild-labels', beforeDatasetsDraw }
}
