// Runs in the browser, inside the page that html.ts writes.
import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, Tooltip } from 'chart.js'
import { compact, dollars } from '../../../core/format/numbers.ts'
import type { Chart as ChartData } from '../view.ts'

// The DOM's types would leak into the rest of the project, which has no DOM.
declare const document: {
  getElementById(id: string): { textContent: string }
  querySelectorAll(selector: string): Array<ConstructorParameters<typeof Chart>[0]>
}

/** Told apart with any colour vision, on a light or a dark page. */
const COLORS = ['#3f8fd2', '#e69f00', '#009e73', '#cc79a7']
const MAX_LABEL = 28

function draw(canvas: ConstructorParameters<typeof Chart>[0], { shape, unit, labels, series }: ChartData): void {
  const format = unit === 'usd' ? dollars : compact
  const isRank = shape === 'rank'
  const values = { stacked: true, ticks: { maxTicksLimit: 6, callback: (value: unknown) => format(Number(value)) } }
  const shortLabel = (index: unknown): string => {
    const label = labels[Number(index)] ?? ''
    return label.length > MAX_LABEL ? `…${label.slice(1 - MAX_LABEL)}` : label
  }
  const ticks = { callback: shortLabel, maxRotation: 0, autoSkip: !isRank, autoSkipPadding: 24 }
  const names = { stacked: true, grid: { display: false }, ticks }
  new Chart(canvas, {
    type: 'bar',
    data: {
      labels,
      datasets: series.map(({ name, values: data }, index) => {
        return { label: name, data, backgroundColor: COLORS[index], maxBarThickness: 40, categoryPercentage: 0.9 }
      }),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: isRank ? 'y' : 'x',
      interaction: { mode: 'index', axis: isRank ? 'y' : 'x', intersect: false },
      scales: isRank ? { x: values, y: names } : { x: names, y: values },
      plugins: {
        legend: { display: series.length > 1, labels: { boxWidth: 12 } },
        tooltip: { callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${format(Number(raw))}` } },
      },
    },
  })
}

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Legend, Tooltip)
Chart.defaults.color = '#7d8791'
Chart.defaults.borderColor = '#7d879133'

const charts: ChartData[] = JSON.parse(document.getElementById('charts').textContent)
document.querySelectorAll('canvas').forEach((canvas, index) => {
  draw(canvas, charts[index] as ChartData)
})
