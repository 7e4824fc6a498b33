/** What every dashboard has around its panels: filters, time ranges and links. */
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard'
import { selector, series } from '../promql.ts'
import { VERSION_REQUESTS } from '../store.ts'
import { type Panel, STORE } from './panels.ts'

const TAG = 'turnmeter'

/** Whole days, because only then does the first bar begin where the range does. */
export const RANGES = {
  today: { display: 'Today', from: 'now/d', to: 'now/d' },
  yesterday: { display: 'Yesterday', from: 'now-1d/d', to: 'now-1d/d' },
  week: { display: 'Last 7 days', from: 'now-6d/d', to: 'now/d' },
  days30: { display: 'Last 30 days', from: 'now-29d/d', to: 'now/d' },
  month: { display: 'This month', from: 'now/M', to: 'now/M' },
  lastMonth: { display: 'Previous month', from: 'now-1M/M', to: 'now-1M/M' },
  days90: { display: 'Last 90 days', from: 'now-89d/d', to: 'now/d' },
}

const FILTERS: ReadonlyArray<readonly [name: string, label: string, source: string]> = [
  ['team', 'Team', selector(VERSION_REQUESTS)],
  ['user', 'User', selector(VERSION_REQUESTS, 'team=~"$team"')],
  ['repository', 'Repository', selector(VERSION_REQUESTS, 'team=~"$team"')],
  ['model', 'Model', series('cost')],
  ['agent_type', 'Agent type', series('cost')],
  ['ci', 'CI', selector(VERSION_REQUESTS)],
]

export function sourceVariable(name: string, label: string, current: string): dashboard.DatasourceVariableBuilder {
  return new dashboard.DatasourceVariableBuilder(name)
    .label(label)
    .type('prometheus')
    .current({ text: current, value: current })
}

/** The SDK puts every link in the controls menu, where few would find it. */
export function inView(link: dashboard.DashboardLinkBuilder): { build(): dashboard.DashboardLink } {
  const { placement: _, ...rest } = link.build()
  return { build: () => rest }
}

export function bare(name: string, title: string, description: string, panels: Panel[]): dashboard.DashboardBuilder {
  const others = new dashboard.DashboardLinkBuilder('turnmeter')
    .type(dashboard.DashboardLinkType.Dashboards)
    .tags([TAG])
    .includeVars(true)
    .keepTime(true)
  const builder = new dashboard.DashboardBuilder(title)
    .uid(`turnmeter-${name}`)
    .description(description)
    .tags([TAG])
    .link(inView(others))
    .timezone('browser')
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
  for (const [index, panel] of panels.entries()) builder.withPanel(panel.id(index + 1))
  return builder
}

export function framed(...parts: Parameters<typeof bare>): dashboard.DashboardBuilder {
  const ranges = Object.values(RANGES).map(({ display, from, to }) =>
    new dashboard.TimeOptionBuilder().display(display).from(from).to(to),
  )
  const builder = bare(...parts)
    .time({ from: RANGES.week.from, to: RANGES.week.to })
    .timepicker(new dashboard.TimePickerBuilder().quickRanges(ranges))
    .withVariable(sourceVariable('store', 'Data source', 'turnmeter'))
  for (const [name, label, source] of FILTERS) {
    builder.withVariable(
      new dashboard.QueryVariableBuilder(name)
        .label(label)
        .datasource(STORE)
        .query(`label_values(${source}, ${name})`)
        .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
        .sort(dashboard.VariableSort.AlphabeticalCaseInsensitiveAsc)
        .multi(true)
        .includeAll(true)
        // Unlike a list of every value, this also matches senders that lack the label.
        .allValue('.*')
        .current({ text: 'All', value: '$__all' }),
    )
  }
  return builder
}
