// Runs in the browser, inside the page that page-html.ts writes.
import { sessionLabel, shortId } from '../../report/columns.ts'
import { addressIn, hashOf, isFiltered, TABS, type Tab } from '../address.ts'
import { spanText } from '../spans.ts'
import { drawCharts } from './chart-frame.ts'
import { type Child, element, emptyCard, fill, link, widenLoneCards } from './elements.ts'
import { filterBar, periodText } from './filter-bar.ts'
import { heldIn } from './held.ts'
import { overviewTab } from './overview-tab.ts'
import { rebuildsTab } from './rebuilds-tab.ts'
import { type Selection, select } from './selection.ts'
import { sessionScreen, sessionSubtitle } from './session-screen.ts'
import { sessionsTab } from './sessions-tab.ts'
import { fitTables } from './table.ts'
import { currentVisit } from './visits.ts'

const SCREENS: Record<Tab, (selection: Selection) => Child[]> = {
  overview: overviewTab,
  sessions: sessionsTab,
  rebuilds: rebuildsTab,
}

const held = heldIn(JSON.parse(document.getElementById('blocks')?.textContent ?? ''))
const main = document.querySelector('main') as HTMLElement
const heading = element('h1', { tabindex: '-1' })
const subtitle = element('p', { class: 'subtitle' })
const tabs = element('nav', { class: 'tabs', 'aria-label': 'Views' })
const filters = filterBar(held)

function screenOf(selection: Selection): Child[] {
  const { address, sums, calls } = selection
  const { tab, session, from = '', to = from } = address
  const everything = link({ tab }, 'Show all that the page holds')
  if (sums.length > 0) return session === undefined ? SCREENS[tab](selection) : sessionScreen(selection)
  if (session !== undefined) return [emptyCard('No such session', 'This page does not hold it.', everything)]
  // A tool's result can come after midnight, on a day with no request.
  if (calls.length > 0 && tab === 'overview' && address.model === undefined) return overviewTab(selection)
  if (!isFiltered(address)) return [emptyCard('No requests', `There are none in ${held.label}.`)]
  const why = from > to ? 'The period ends before it begins.' : 'Nothing in this page matches these filters.'
  return [emptyCard('No requests', why, everything)]
}

/** The title names what is selected, and the line under it what the whole page holds. */
function headingOf(selection: Selection): { title: string; facts: Array<string | undefined> } {
  const { session, project, model } = selection.address
  if (session !== undefined) return { title: `Session ${shortId(session)}`, facts: sessionSubtitle(selection) }
  const only = held.opening.session
  const whole = only === undefined ? held.label : sessionLabel(only)
  const period = periodText(selection.address)
  const names = [period ?? whole, held.projectNames.get(project ?? '') ?? project, model]
  const [from, to] = [held.days[0], held.days.at(-1)]
  return {
    title: ['Claude Code usage', ...names.filter(Boolean)].join(', '),
    facts: [period ? `Whole file: ${whole}` : from && to && spanText({ from, to })],
  }
}

function showHeader(selection: Selection): void {
  const { session, ...address } = selection.address
  const { title, facts } = headingOf(selection)
  fill(heading, title)
  fill(subtitle, [...facts, `${held.timezone} time`].filter(Boolean).join(' · '))
  document.title = session === undefined ? `${TABS[address.tab]} · ${title}` : title
  const tabOf = ([tab, name]: [string, string]): HTMLElement => {
    const current = tab === address.tab && session === undefined ? 'page' : undefined
    return element('a', { href: hashOf({ ...address, tab: tab as Tab }), 'aria-current': current }, name)
  }
  const open = session !== undefined && element('span', { 'aria-current': 'page' }, shortId(session))
  fill(tabs, ...Object.entries(TABS).map(tabOf), open)
  filters.element.hidden = session !== undefined
  filters.show(selection.address)
}

let shownWidth = 0

function show(): void {
  const selection = select(held, addressIn(location.hash, held.opening))
  showHeader(selection)
  fill(main, ...screenOf(selection))
  widenLoneCards(main)
  fitTables()
  drawCharts()
  shownWidth = main.clientWidth
}

/** The links are made anew, so the focus is handed to the same link, or else to the top of the page. */
function showAndFocus(hash: string | undefined): void {
  const wasInFilters = filters.element.contains(document.activeElement)
  show()
  if (wasInFilters && !filters.element.hidden) return
  const links = [...document.querySelectorAll<HTMLAnchorElement>('a')]
  const target = links.find((other) => other.hash === hash) ?? heading
  target.focus({ preventScroll: true })
}

const focusedHash = (): string | undefined => (document.activeElement as HTMLAnchorElement | null)?.hash

fill(document.querySelector('header') as HTMLElement, heading, subtitle, tabs, filters.element)
show()

let visit = currentVisit()
history.scrollRestoration = 'manual'
addEventListener('hashchange', () => {
  // A tab or a switch in a card changes what is shown, but leaves the reader where they were.
  const isSwitch = document.activeElement?.closest('nav')
  Object.assign(visit, { scrollY, focusedHash: focusedHash() })
  const left = visit
  visit = currentVisit()
  showAndFocus(visit.focusedHash ?? (isSwitch ? left.focusedHash : undefined))
  scrollTo(0, visit.scrollY ?? (isSwitch ? left.scrollY : 0) ?? 0)
})

// A link to the address that is shown would start its entry in the history anew.
addEventListener('click', (event) => {
  if ((event.target as Element).closest('a')?.href === location.href) event.preventDefault()
})

function redraw(): void {
  const hash = focusedHash()
  if (hash === undefined) show()
  else showAndFocus(hash)
}
addEventListener('resize', () => main.clientWidth !== shownWidth && redraw())
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw)
