// A store's answers to instant queries, as the data frames that Grafana's Prometheus data source hands to a panel.
// The shapes follow grafana/grafana-prometheus-datasource: querydata/response.go and result_transformer.ts.
import { runQuery } from './grafana.ts'

const field = (name, type, values, more = {}) => ({ name, type, values, config: {}, ...more })
const timeField = (series) =>
  field(
    'Time',
    'time',
    series.map(({ values }) => 1000 * values[0][0]),
  )
const valueField = (name, series, more) =>
  field(
    name,
    'number',
    series.map(({ values }) => values[0][1]),
    more,
  )
const emptyFrame = ({ refId }) => ({ refId, fields: [], length: 0 })

/** A frame for each series, named by the legend. */
function seriesFrames({ query, series }) {
  if (series.length === 0) return [emptyFrame(query)]
  return series.map((one) => {
    const displayNameFromDS = query.legendFormat.replace(/\{\{(\w+)\}\}/g, (_, label) => one.labels[label] ?? '')
    const value = valueField('Value', [one], { labels: one.labels, config: { displayNameFromDS } })
    return { refId: query.refId, fields: [timeField([one]), value], length: 1 }
  })
}

/** A frame for the query. It has a field for a label only if some series has that label, and '' for the others. */
function tableFrame({ query, series }, isOnlyQuery) {
  if (isOnlyQuery && series.length === 0) return emptyFrame(query)
  const names = new Set(series.flatMap(({ labels }) => Object.keys(labels).sort()))
  const labelFields = [...names].map((name) =>
    field(
      name,
      'string',
      series.map(({ labels }) => labels[name] ?? ''),
    ),
  )
  const value = valueField(isOnlyQuery ? 'Value' : `Value #${query.refId}`, series)
  return { refId: query.refId, fields: [timeField(series), ...labelFields, value], length: series.length }
}

export async function panelFrames(url, panel, queries, range) {
  const answers = await Promise.all(
    queries.map(async (query) => ({ query, series: await runQuery(url, panel, query, range) })),
  )
  return answers.flatMap((answer) =>
    answer.query.format === 'table' ? tableFrame(answer, answers.length === 1) : seriesFrames(answer),
  )
}
