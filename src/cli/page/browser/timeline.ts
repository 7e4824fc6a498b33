// The selection over time: a chart, and a table whose rows lead where its bars do, for the keyboard.
import { AutoMap } from '../../auto-map.ts'
import type { Column } from '../../report/view.ts'
import type { Address, Tab } from '../address.ts'
import { divide, type Span, spanText, tickText, type Unit } from '../spans.ts'
import { barChart, barsThatFit } from './bar-chart.ts'
import type { Measure, Paint } from './chart-frame.ts'
import { type Child, card, notes } from './elements.ts'
import type { Selection } from './selection.ts'
import { tableCard } from './table.ts'

export type Stack<Item> = { name: string; paint: Paint; value(item: Item): number }

type Bin<Item> = Span & { items: Item[] }

const PAINTS: Paint[] = ['blue', 'orange', 'green', 'pink', 'sky']

/**
 * `names` are ranked over the whole page, so that the first keep their colours under any filter. Later ones take the
 * colours that `items` leave free, and the last share grey.
 */
export function stacksBy<Item>(
  names: readonly string[],
  items: readonly Item[],
  nameOf: (item: Item) => string,
  value: (item: Item) => number,
): Array<Stack<Item>> {
  const present = new Set(items.map(nameOf))
  const later = names.slice(PAINTS.length).filter((name) => present.has(name))
  const stackOf = (name: string, paint: Paint, members: string[]): Stack<Item> => {
    return { name, paint, value: (item) => (members.includes(nameOf(item)) ? value(item) : 0) }
  }
  const stacks = PAINTS.flatMap((paint, rank) => {
    const name = present.has(names[rank] as string) ? names[rank] : later.shift()
    return name === undefined ? [] : [stackOf(name, paint, [name])]
  })
  return [...stacks, stackOf(later.length === 1 ? later.join() : 'others', 'grey', later)]
}

export class Timeline<Item extends { day: string }> {
  private readonly unit: Unit
  private readonly bins: Array<Bin<Item>>

  /** A week or a month narrows the period. A day does too, and goes on to `dayTab`. */
  constructor(
    private readonly selection: Selection,
    items: readonly Item[],
    private readonly dayTab: Tab,
  ) {
    const { unit, spans } = divide(selection.span, barsThatFit())
    this.unit = unit
    this.bins = spans.map((span) => ({ ...span, items: [] }))
    const binOf = new AutoMap((day: string) => this.bins.find(({ from, to }) => day >= from && day <= to))
    for (const item of items) binOf.of(item.day)?.items.push(item)
  }

  private to({ from, to }: Span): Address {
    const { address } = this.selection
    return { ...address, from, to, tab: this.unit === 'day' ? this.dayTab : address.tab }
  }

  chart(what: string, measure: Measure, stacks: Array<Stack<Item>>, control?: Child): HTMLElement {
    const { unit, bins } = this
    const label = `${what} by ${unit}`
    const bars = bins.map((bin) => {
      return { tick: tickText(bin.from, unit), title: spanText(bin), to: bin.items[0] && this.to(bin) }
    })
    const series = stacks.map(({ value, ...stack }) => {
      return { ...stack, values: bins.map(({ items }) => items.reduce((sum, item) => sum + value(item), 0)) }
    })
    const hint = `Choose a ${unit}, here or in the table below, to ${unit === 'day' ? `see its ${this.dayTab}` : 'narrow to it'}.`
    const chart = barChart({ label, measure, height: 'tall', bars, series })
    return card(label, { isWide: true, control }, ...chart, ...notes([hint]))
  }

  /** The latest first. */
  table<Row>(sum: (items: Item[]) => Row, columns: Array<Column<Row>>, size: (row: Row) => number): Child {
    const heading = this.unit.replace(/^./, (first) => first.toUpperCase())
    const rows = this.bins
      .filter(({ items }) => items.length > 0)
      .map(({ items, ...span }) => ({ ...sum(items), span }))
    const name = { heading, cell: ({ span }: { span: Span }) => spanText(span), isText: true }
    const options = { top: this.selection.held.top, to: ({ span }: { span: Span }) => this.to(span), size }
    return tableCard<Row & { span: Span }>(`${heading}s`, rows.reverse(), [name, ...columns], options)
  }
}
