// Where the reader is in the page. It lives in the URL's hash, so that Back, a reload and a bookmark all work.
import { isDay } from './spans.ts'

export const TABS = { overview: 'Overview', sessions: 'Sessions', rebuilds: 'Rebuilds' } as const
export type Tab = keyof typeof TABS

const FILTERS = ['from', 'to', 'project', 'model'] as const
export type Filters = Partial<Record<(typeof FILTERS)[number], string>>

/** With a `session`, that session is in front, and the rest says what it was reached from. */
export type Address = Filters & { tab: Tab; session?: string; order?: 'latest'; unit?: 'tokens' }

export function hashOf(address: Address): string {
  return `#${new URLSearchParams(Object.entries(address).filter(([, value]) => value !== undefined))}`
}

/** Anyone can type a hash, so what makes no sense in it is passed over. */
export function addressIn(hash: string, opening: Address): Address {
  if (hash.length <= 1) return opening
  const { tab = '', from = '', to = '', ...rest } = Object.fromEntries(new URLSearchParams(hash.slice(1)))
  return {
    tab: Object.hasOwn(TABS, tab) ? (tab as Tab) : opening.tab,
    from: isDay(from) ? from : undefined,
    to: isDay(to) ? to : undefined,
    project: rest.project,
    model: rest.model,
    session: rest.session,
    order: rest.order === 'latest' ? rest.order : undefined,
    unit: rest.unit === 'tokens' ? rest.unit : undefined,
  }
}

export function isFiltered(filters: Filters): boolean {
  return FILTERS.some((filter) => filters[filter] !== undefined)
}
