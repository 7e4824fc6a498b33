// What all charts share: Chart.js's parts, the page's colours, the axes and the legend.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js'
import { compact, dollars, whole } from '../../../core/format/numbers.ts'
import { element } from './elements.ts'

Chart.register(BarController, BarElement, LineController, LineElement, PointElement)
Chart.register(CategoryScale, LinearScale, Filler, Tooltip)

export type Measure = 'usd' | 'tokens'

/** The name of a colour in page.css. */
export type Paint = 'blue' | 'orange' | 'green' | 'pink' | 'sky' | 'grey' | 'red' | 'ink' | 'soft' | 'line' | 'card'

export const FORMATS: Record<Measure, (value: number) => string> = { usd: dollars, tokens: compact }

/** Fixed, so that it is known beforehand how many bars fit, and so that charts above each other line up. */
export const AXIS_WIDTH = 50

/** Charts that wait for their place in the page, where they can be measured. */
let waiting: Array<() => Chart> = []
let drawn: Chart[] = []

export function colour(paint: Paint): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${paint}`).trim()
}

function axisText(value: number, measure: Measure): string {
  if (measure === 'tokens') return compact(value)
  if (value >= 10_000) return `$${compact(value)}`
  if (Number.isInteger(value)) return `$${whole(value)}`
  return value === Number(value.toFixed(2)) ? dollars(value) : `$${Number(value.toPrecision(2))}`
}

export function valueAxis(measure: Measure): object {
  return {
    beginAtZero: true,
    border: { display: false },
    grid: { color: colour('line'), drawTicks: false },
    ticks: {
      maxTicksLimit: 7,
      padding: 6,
      precision: measure === 'usd' ? 4 : 0,
      callback: (value: number) => axisText(value, measure),
    },
    afterFit(axis: { width: number }) {
      axis.width = AXIS_WIDTH
    },
  }
}

export function legend(entries: ReadonlyArray<{ name: string; paint: Paint }>): HTMLElement {
  const items = entries.map(({ name, paint }) => {
    const item = element('li', {}, name)
    item.style.setProperty('--paint', `var(--${paint})`)
    return item
  })
  return element('ul', { class: 'legend' }, ...items)
}

export function chartFrame<Type extends 'bar' | 'line'>(
  label: string,
  height: 'tall' | 'low',
  configure: () => ChartConfiguration<Type>,
): HTMLElement {
  const canvas = element('canvas', { role: 'img', 'aria-label': label })
  waiting.push(() => new Chart(canvas, configure() as ChartConfiguration))
  return element('div', { class: `chart ${height}` }, canvas)
}

/** Draws the charts that were framed since the last call, and lets go of those before. */
export function drawCharts(): void {
  Object.assign(Chart.defaults, { animation: false, maintainAspectRatio: false, color: colour('soft') })
  Object.assign(Chart.defaults.plugins.tooltip, { padding: 10, boxPadding: 4, backgroundColor: '#1c2128f2' })
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily
  for (const chart of drawn) chart.destroy()
  drawn = waiting.map((draw) => draw())
  waiting = []
}
