/** The table panel: how its queries become rows, and how its cells read on the screen and in a CSV. */
import * as common from '@grafana/grafana-foundation-sdk/common'
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard'
import { PromQueryFormat } from '@grafana/grafana-foundation-sdk/prometheus'
import { PanelBuilder as TableBuilder } from '@grafana/grafana-foundation-sdk/table'
import { type Figure, FORMATS, type Heading, headed, querying } from './panels.ts'
import { labelled } from './queries.ts'

const HEADERS: Record<string, string> = {
  agent_id: 'Agent id',
  claude_code_version: 'Claude Code',
  service_version: 'turnmeter',
  ci: 'CI',
  setting_value: 'Set to',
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

/**
 * Grafana writes names into a CSV as it shows them, and a spreadsheet runs one such as `=1+1` as a formula.
 * A carriage return becomes an apostrophe too, since Grafana leaves it unquoted and it would begin a new row.
 */
const APOSTROPHE_BEFORE_FORMULA: dashboard.RegexMap = {
  type: dashboard.MappingType.RegexToText,
  options: { pattern: '/^(?=\\s*[=+@-])|\\r/g', result: { text: "'" } },
}

function labelColumn(label: string): dashboard.DynamicConfigValue[] {
  return [
    { id: 'displayName', value: header(label) },
    { id: 'noValue', value: '(none)' },
    { id: 'mappings', value: [APOSTROPHE_BEFORE_FORMULA] },
    ...(CLICKABLE.includes(label) ? [filterLink(label)] : []),
  ]
}

function figureColumn({ name, unit }: Figure): dashboard.DynamicConfigValue[] {
  return Object.entries({ displayName: name, ...FORMATS[unit] }).map(([id, value]) => ({ id, value }))
}

/** Marks the padding row. Only a CSV of one query's answer shows that row, so the text is for its reader. */
export const PADDING = {
  label: 'note',
  text: 'This file has only one column of the table. For all of them switch on Apply panel transformations.',
}

/**
 * Grafana merges the queries' answers on the labels that all of them have. If no series of one answer has a team,
 * that answer's dollars land on every team's row, and if one answer is empty, every row is compared with every other.
 * So each answer gets one more row, which has all the labels and is dropped after the merge.
 */
function padded(figure: Figure, by: readonly string[]): Figure {
  const labels = { ...Object.fromEntries(by.map((label) => [label, 'n/a'])), [PADDING.label]: PADDING.text }
  return { ...figure, expr: `${figure.expr} or ${labelled('vector(0)', labels)}` }
}

const MERGE_PADDED: dashboard.DataTransformerConfig[] = [
  { id: 'merge', options: {} },
  {
    id: 'filterByValue',
    options: {
      type: 'exclude',
      match: 'any',
      filters: [{ fieldName: PADDING.label, config: { id: 'equal', options: { value: PADDING.text } } }],
    },
  },
]

/**
 * One row for each value of the `by` labels, one column for each figure, sorted by the first. Each figure is a query
 * of its own, because Prometheus gives a query only one core.
 */
export function table(heading: Heading, by: readonly string[], ...figures: Figure[]): TableBuilder {
  const isMerged = figures.length > 1
  const fieldOf = ({ name }: Figure): string => (isMerged ? `Value #${name}` : 'Value')
  const organize = {
    excludeByName: { Time: true, [PADDING.label]: true },
    indexByName: Object.fromEntries([...by, ...figures.map(fieldOf)].map((name, index) => [name, index])),
  }
  const queries = isMerged ? figures.map((figure) => padded(figure, by)) : figures
  const panel = querying(headed(new TableBuilder(), heading, 9), heading, queries, (query) =>
    query.instant().format(PromQueryFormat.Table),
  )
    .transformations([...(isMerged ? MERGE_PADDED : []), { id: 'organize', options: organize }])
    .sortBy([new common.TableSortByFieldStateBuilder().displayName(figures[0]?.name ?? '').desc(true)])
    .unit('string')
  // Set on the data source's own field names, since Download CSV applies overrides and skips transformations.
  for (const label of by) panel.overrideByName(label, labelColumn(label))
  for (const figure of figures) panel.overrideByName(fieldOf(figure), figureColumn(figure))
  return panel
}
