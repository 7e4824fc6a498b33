// Runs in the browser, inside the page that team/view/html.ts writes.
import { printable } from '../../../core/format/text.ts'
import type { Table } from '../../report/view.ts'
import type { Split, TeamContents } from '../../team/view/html.ts'
import { divide, spanText, tickText } from '../spans.ts'
import { barChart, barsThatFit } from './bar-chart.ts'
import { drawCharts, type Paint } from './chart-frame.ts'
import { type Child, card, element, figures, fill, notes, widenLoneCards } from './elements.ts'
import { fitTables, reportCard } from './table.ts'

const PAINTS: Paint[] = ['blue', 'orange', 'green', 'pink', 'sky', 'grey']
/** A table with more columns than this takes the page's whole width. */
const HALF_WIDTH_COLUMNS = 5

const { page, top, splits }: TeamContents = JSON.parse(document.getElementById('blocks')?.textContent ?? '')
const main = document.querySelector('main') as HTMLElement
const hashOf = ({ name }: Split): string => `#${name.toLowerCase()}`

function chartCard(split: Split): Child {
  const days = split.stacks.flatMap((stack) => stack.days.map(([day]) => day)).sort()
  const [from, to] = [days[0], days.at(-1)]
  if (from === undefined || to === undefined || from === to) return undefined
  const { unit, spans } = divide({ from, to }, barsThatFit())
  const series = split.stacks.map(({ name, days }, rank) => {
    const values = spans.map((span) =>
      days.reduce((sum, [day, usd]) => (day >= span.from && day <= span.to ? sum + usd : sum), 0),
    )
    return { name, paint: PAINTS[rank] ?? 'grey', values }
  })
  const bars = spans.map((span) => ({ tick: tickText(span.from, unit), title: spanText(span) }))
  const links = splits.map((one) =>
    element('a', { href: hashOf(one), 'aria-current': one === split ? 'true' : undefined }, one.name),
  )
  const control = element('nav', { class: 'choices', 'aria-label': 'Split by' }, ...links)
  const label = `Cost by ${unit}`
  const isMixed = split.name !== 'Billing' && splits.some(({ name, stacks }) => name === 'Billing' && stacks.length > 1)
  const hint = notes(isMixed ? ['The bars hold dollars that are on no bill too. "Billing" sets those apart.'] : [])
  return card(
    label,
    { isWide: true, control },
    ...barChart({ label, measure: 'usd', height: 'tall', bars, series }),
    ...hint,
  )
}

/** The first table is the one that was asked for. An invoice's parts must all be in view, to add up. */
function tableCardOf(table: Table, at: number): Child {
  const isInvoice = table.columns.some(({ heading }) => heading === 'Allocated')
  const isWide = at === 0 || table.columns.length > HALF_WIDTH_COLUMNS
  return reportCard(table, { top: isInvoice ? Infinity : (top ?? Infinity), isWide, notes: table.notes })
}

let shownWidth = 0

function show(): void {
  const wasInChoices = document.activeElement?.closest('nav')
  const split = splits.find((one) => hashOf(one) === location.hash) ?? splits.find(({ stacks }) => stacks.length > 1)
  fill(main, figures(page.figures), chartCard(split ?? (splits[0] as Split)), ...page.tables.map(tableCardOf))
  widenLoneCards(main)
  fitTables()
  drawCharts()
  shownWidth = main.clientWidth
  // The links are made anew, so the focus is handed on.
  if (wasInChoices) document.querySelector<HTMLElement>('nav [aria-current]')?.focus({ preventScroll: true })
}

document.title = printable(page.title)
const header = document.querySelector('header') as HTMLElement
fill(
  header,
  element('h1', {}, page.title),
  ...(page.lead ?? []).map((line) => element('p', { class: 'subtitle' }, line)),
)
header.style.marginBottom = '16px'
show()
addEventListener('hashchange', show)
addEventListener('resize', () => main.clientWidth !== shownWidth && show())
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', show)
