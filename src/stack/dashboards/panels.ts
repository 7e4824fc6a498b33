/** The kinds of panel that the dashboards are made of. */
import * as common from '@grafana/grafana-foundation-sdk/common'
import type * as dashboard from '@grafana/grafana-foundation-sdk/dashboard'
import * as prometheus from '@grafana/grafana-foundation-sdk/prometheus'
import { PanelBuilder as StatBuilder } from '@grafana/grafana-foundation-sdk/stat'
import { PanelBuilder as TableBuilder } from '@grafana/grafana-foundation-sdk/table'
import { PanelBuilder as TextBuilder, TextMode } from '@grafana/grafana-foundation-sdk/text'
import { PanelBuilder as ChartBuilder } from '@grafana/grafana-foundation-sdk/timeseries'

export const UNIT = { usd: 'currencyUSD', count: 'short', ratio: 'percentunit', seconds: 's', bytes: 'bytes' } as const

/** One query: a number, a column or a set of lines. `legend` names lines by a label. */
export type Figure = { name: string; expr: string; unit: keyof typeof UNIT; legend?: string }

export type Panel = StatBuilder | TableBuilder | ChartBuilder | TextBuilder

type Heading = { title: string; description: string; span: number; isPipeline?: boolean }

export const STORE = { type: 'prometheus', uid: '$store' }
const PIPELINE = { type: 'prometheus', uid: '$pipeline' }

function headed<Kind extends Panel>(panel: Kind, heading: Heading, height: number): Kind {
  panel.title(heading.title).description(heading.description).span(heading.span).height(height)
  return panel
}

function querying<Kind extends Panel>(
  panel: Kind,
  heading: Heading,
  figures: Figure[],
  shape: (query: prometheus.DataqueryBuilder) => prometheus.DataqueryBuilder,
): Kind {
  const source = heading.isPipeline ? PIPELINE : STORE
  panel.datasource(source).unit(UNIT[figures[0]?.unit ?? 'count'])
  for (const { name, expr, legend } of figures) {
    const query = new prometheus.DataqueryBuilder().refId(name).expr(expr).datasource(source)
    panel.withTarget(shape(query.legendFormat(legend ? `{{${legend}}}` : name)))
  }
  return panel
}

export function stat(heading: Heading, ...figures: Figure[]): StatBuilder {
  // Left to itself, Grafana drops the name when only one of several figures has data.
  const naming = figures.length > 1 ? common.BigValueTextMode.ValueAndName : common.BigValueTextMode.Auto
  return querying(headed(new StatBuilder(), heading, 4), heading, figures, (query) => query.instant())
    .textMode(naming)
    .graphMode(common.BigValueGraphMode.None)
    .colorMode(common.BigValueColorMode.None)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']))
    .noValue(figures[0]?.unit === 'ratio' ? '–' : '0')
}

/** Makes a bar an hour for a day, six hours for a week, and a day for a month. */
const STEPS = 28

function chart(heading: Heading, figures: Figure[], calcs: string[]): ChartBuilder {
  const legend = new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom)
    .calcs(calcs)
  return querying(headed(new ChartBuilder(), heading, 8), heading, figures, (query) => query.range())
    .maxDataPoints(heading.isPipeline ? 120 : STEPS)
    .interval('1m')
    .legend(legend)
    .tooltip(new common.VizTooltipOptionsBuilder().mode(common.TooltipDisplayMode.Multi))
}

export function lines(heading: Heading, ...figures: Figure[]): ChartBuilder {
  return chart(heading, figures, [])
}

export function bars(heading: Heading, ...figures: Figure[]): ChartBuilder {
  return chart(heading, figures, ['sum'])
    .drawStyle(common.GraphDrawStyle.Bars)
    .barAlignment(common.BarAlignment.After)
    .fillOpacity(80)
    .showPoints(common.VisibilityMode.Never)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal))
}

const HEADERS: Record<string, string> = {
  agent_id: 'Agent id',
  claude_code_version: 'Claude Code',
  service_version: 'turnmeter',
  target: 'Name',
  alertname: 'Alert',
  http_response_status_code: 'Status',
}

/** The dashboard variables that a click on a cell can set. */
const CLICKABLE = ['team', 'user', 'repository', 'model', 'agent_type', 'agent_id']

function header(label: string): string {
  return HEADERS[label] ?? label.charAt(0).toUpperCase() + label.slice(1).replaceAll('_', ' ')
}

/** Sets one variable to the cell's text, and keeps the time range and every other variable. */
function filterLink(label: string): dashboard.DynamicConfigValue {
  const kept = ['store', 'ci', ...CLICKABLE].filter((name) => name !== label && name !== 'agent_id')
  const parts = ['__url_time_range', ...kept.map((name) => `${name}:queryparam`)].map((name) => `\${${name}}`)
  const url = `/d/\${__dashboard.uid}?${parts.join('&')}&var-${label}=\${__value.raw:percentencode}`
  return { id: 'links', value: [{ title: 'Show only this', url }] }
}

/** One row for each value of the `by` labels, one column for each figure, sorted by the first. */
export function table(heading: Heading, by: readonly string[], ...figures: Figure[]): TableBuilder {
  const field = (name: string): string => (figures.length > 1 ? `Value #${name}` : 'Value')
  const columns = [...by.map((label) => [label, header(label)]), ...figures.map(({ name }) => [field(name), name])]
  const organize = {
    excludeByName: { Time: true },
    indexByName: Object.fromEntries(columns.map(([name], index) => [name, index])),
    renameByName: Object.fromEntries(columns),
  }
  const panel = querying(headed(new TableBuilder(), heading, 9), heading, figures, (query) =>
    query.instant().format(prometheus.PromQueryFormat.Table),
  )
    .withTransformation({ id: 'merge', options: {} })
    .withTransformation({ id: 'organize', options: organize })
    .sortBy([new common.TableSortByFieldStateBuilder().displayName(figures[0]?.name ?? '').desc(true)])
    .unit('string')
  for (const { name, unit } of figures) panel.overrideByName(name, [{ id: 'unit', value: UNIT[unit] }])
  for (const label of by) if (CLICKABLE.includes(label)) panel.overrideByName(header(label), [filterLink(label)])
  return panel
}

export function text(heading: Heading, height: number, markdown: string): TextBuilder {
  return headed(new TextBuilder(), heading, height).mode(TextMode.Markdown).content(markdown)
}
