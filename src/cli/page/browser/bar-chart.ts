import { printable } from '../../../core/format/text.ts'
import type { Address } from '../address.ts'
import { AXIS_WIDTH, chartFrame, colour, FORMATS, legend, type Measure, type Paint, valueAxis } from './chart-frame.ts'
import { type Child, go } from './elements.ts'

type Series = { name: string; paint: Paint; values: number[] }

export type Bars = {
  label: string
  measure: Measure
  height: 'tall' | 'low'
  /** `tick` stands under a bar, and `title` heads its tooltip. */
  bars: Array<{ tick: string; title: string; to?: Address | undefined }>
  /** Stacked, with a value for each bar. */
  series: Series[]
}

/** A bar and its gap need this many pixels to be seen and hit. A month's days then fit on a phone. */
const LEAST_BAR_WIDTH = 9

/** The most that a wide card's padding and border take on a phone, by page.css. */
const CARD_EDGES = 26

export function barsThatFit(): number {
  const room = (document.querySelector('main') as HTMLElement).clientWidth - CARD_EDGES - AXIS_WIDTH
  return Math.max(7, Math.floor(room / LEAST_BAR_WIDTH))
}

export function barChart({ label, measure, height, bars, series }: Bars): Child[] {
  const format = FORMATS[measure]
  const used = series.filter(({ values }) => values.some((value) => value > 0))
  const targetOf = ([active]: Array<{ index: number }>): Address | undefined => active && bars[active.index]?.to
  const frame = chartFrame<'bar'>(label, height, () => ({
    type: 'bar',
    data: {
      labels: bars.map(({ tick }) => tick),
      datasets: used.map(({ name, paint, values }) => ({ label: name, data: values, backgroundColor: colour(paint) })),
    },
    options: {
      datasets: { bar: { maxBarThickness: 56, categoryPercentage: 1, barPercentage: 0.8 } },
      interaction: { mode: 'index', axis: 'x', intersect: false },
      scales: {
        x: { stacked: true, grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 20 } },
        y: { stacked: true, ...valueAxis(measure) },
      },
      onHover(_, active, { canvas }) {
        canvas.style.cursor = targetOf(active) ? 'pointer' : ''
      },
      onClick(_, active) {
        const to = targetOf(active)
        if (to) go(to)
      },
      plugins: {
        tooltip: {
          filter: ({ raw }) => Number(raw) > 0,
          callbacks: {
            title: ([item]) => item && bars[item.dataIndex]?.title,
            label: ({ dataset, raw }) => printable(`${dataset.label}: ${format(Number(raw))}`),
            footer: (items) =>
              items.length > 1 ? `Total: ${format(items.reduce((sum, { raw }) => sum + Number(raw), 0))}` : '',
          },
        },
      },
    },
  }))
  return [frame, legend(used)]
}
