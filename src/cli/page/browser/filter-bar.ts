import { type Address, type Filters, isFiltered } from '../address.ts'
import { addDays, isDay, monthOf, type Span, spanText } from '../spans.ts'
import { element, fill, go } from './elements.ts'
import type { Held } from './held.ts'

export type FilterBar = { element: HTMLElement; show(address: Address): void }

type Option = readonly [value: string, text: string]

const RECENT_DAYS = [1, 7, 30, 90]

const periodValue = ({ from, to }: Filters): string => (from || to ? `${from ?? ''}/${to ?? ''}` : '')

export function periodText({ from, to }: Filters): string | undefined {
  if (from && to) return spanText({ from, to })
  if (from) return `since ${spanText({ from, to: from })}`
  return to && `until ${spanText({ from: to, to })}`
}

/** Counted back from the page's last day, since it may be read long after it was written. */
function periodsOf({ days, lastDay }: Held): Option[] {
  const recent = RECENT_DAYS.map((count) => ({ count, from: addDays(lastDay, 1 - count), to: lastDay }))
    .filter(({ from }) => days.some((day) => day < from) && days.some((day) => day >= from))
    .map(({ count, ...span }): Option => [periodValue(span), count === 1 ? spanText(span) : `Last ${count} days`])
  const months = new Map(days.map(monthOf).map((month: Span) => [periodValue(month), spanText(month)]))
  return [...recent, ...(months.size > 1 ? [...months].reverse() : [])]
}

/** Its controls stay in the page when the selection changes, so that they keep the keyboard's focus. */
export function filterBar(held: Held): FilterBar {
  let current = held.opening
  const change = (filters: Filters): void => go({ ...current, ...filters })

  function select(name: string, all: string, options: Option[], pick: (value: string) => Filters) {
    const control = element('select', { name })
    control.addEventListener('change', () => change(pick(control.value)))
    /** A value that is not on offer, such as a week that was clicked, is added for as long as it is in force. */
    function show(value = '', text = value): void {
      const offered: Option[] = [['', all], ...options]
      if (!offered.some(([other]) => other === value)) offered.splice(1, 0, [value, text])
      fill(control, ...offered.map(([value, text]) => element('option', { value }, text)))
      control.value = value
      control.classList.toggle('on', value !== '')
    }
    return { control, show }
  }

  function date(end: 'from' | 'to', whenUnset: string | undefined) {
    const control = element('input', { type: 'date', name: end })
    control.addEventListener('change', () => {
      // A year that is being typed passes through 0002, 0020 and 0202, which are not taken for days.
      if (control.value === '' || isDay(control.value)) {
        change({ [end]: control.value || undefined })
      }
    })
    control.addEventListener('blur', show)
    function show(): void {
      if (document.activeElement !== control || isDay(control.value)) {
        const day = current[end] ?? whenUnset ?? ''
        if (control.value !== day) control.value = day
      }
      control.classList.toggle('on', current[end] !== undefined)
    }
    return { control, show }
  }

  const period = select('period', 'Whole period', periodsOf(held), (value) => {
    const [from, to] = value.split('/')
    return { from: from || undefined, to: to || undefined }
  })
  const [from, to] = [date('from', held.days[0]), date('to', held.days.at(-1))]
  const projects = [...held.projectNames].sort(([, a], [, b]) => a.localeCompare(b))
  const project = select('project', 'All projects', projects, (value) => ({ project: value || undefined }))
  const models = held.models.toSorted().map((name): Option => [name, name])
  const model = select('model', 'All models', models, (value) => ({ model: value || undefined }))
  const clear = element('button', { type: 'button' }, 'Clear filters')
  clear.addEventListener('click', () => {
    go({ tab: current.tab })
    period.control.focus()
  })
  const labels = Object.entries({ Period: period, From: from, To: to, Project: project, Model: model }).map(
    ([label, { control }]) => element('label', {}, label, control),
  )

  return {
    element: element('div', { class: 'filters', role: 'group', 'aria-label': 'Filters' }, ...labels, clear),
    show(address) {
      current = address
      period.show(periodValue(address), periodText(address))
      from.show()
      to.show()
      project.show(address.project)
      model.show(address.model)
      clear.disabled = !isFiltered(address)
    },
  }
}
