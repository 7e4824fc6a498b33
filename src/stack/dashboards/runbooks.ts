import type { DashboardBuilder } from '@grafana/grafana-foundation-sdk/dashboard'
import { RUNBOOKS } from '../alerts/rules.ts'
import { bare } from './frame.ts'
import { text } from './panels.ts'

/** docs/runbooks.md as a dashboard, so that an alert's link works wherever Grafana does. */
export function runbooks(markdown: string): DashboardBuilder {
  const sections = markdown.split(/^## /m)
  const panels = RUNBOOKS.map((name) => {
    const section = sections.find((candidate) => candidate.startsWith(`${name}\n`))
    if (!section) throw new Error(`docs/runbooks.md needs a section "## ${name}".`)
    return text(
      { title: name, description: `What to do when ${name} fires.`, span: 12 },
      10,
      section.slice(name.length).trim(),
    )
  })
  return bare('runbooks', 'Runbooks', 'What to do about each alert.', panels)
}
