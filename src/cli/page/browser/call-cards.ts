import type { Rankings } from '../../report/usage.ts'
import { callTables } from '../../report/usage-page.ts'
import { type Child, element } from './elements.ts'
import type { Selection } from './selection.ts'
import { reportCard } from './table.ts'

/** Tools, skills, subagents, MCP servers and server tools. */
export function callCards({ held: { top }, address }: Selection, rankings: Rankings): Child[] {
  const isOneModel = address.model !== undefined
  const cards = callTables(rankings, Infinity).map((table) => {
    const hasCost = table.columns.some(({ heading }) => heading === 'Cost')
    const note = hasCost
      ? 'Calls are those of all models. The other columns follow the model filter.'
      : 'For all models: the model filter does not apply to calls.'
    return reportCard(table, { top, notes: isOneModel ? [note] : [] })
  })
  return [cards.some(Boolean) && element('h2', { class: 'part wide' }, 'Tools, skills and subagents'), ...cards]
}
