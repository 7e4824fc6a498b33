// Grafana's two calls that the smoke command makes, answered from the real Prometheus.
import { DAY_MS } from '../../src/core/time.ts'
import { DASHBOARDS, runQuery } from './grafana.ts'
import { serve } from './serve.ts'

/** Answers the `settings` that point smoke at it and at `stack`, and the data source of each query that it is `asked`. */
export async function startGrafanaStandIn(t, stack) {
  const asked = []
  const { port, close } = await serve(async (request, response, body) => {
    if (request.headers.authorization !== `Basic ${btoa('admin:secret')}`) return response.writeHead(401).end()
    const dashboard = DASHBOARDS.find(({ uid }) => request.url === `/api/dashboards/uid/${uid}`)
    if (dashboard) return response.end(JSON.stringify({ dashboard }))
    const results = {}
    for (const query of JSON.parse(body).queries) {
      if (!query.expr.includes('export_probe')) asked.push(query.datasource.uid)
      const answer = runQuery(stack.queryUrl, query, query, { from: Date.now() - DAY_MS, to: Date.now() })
      results[query.refId] = await answer.then(
        (rows) => ({ frames: rows.map(({ values: [[at, value]] }) => ({ data: { values: [[at * 1000], [value]] } })) }),
        ({ message }) => ({ error: message }),
      )
    }
    response.end(JSON.stringify({ results }))
  })
  t.after(close)
  const ingest = { INGEST_TOKEN: stack.token, INGEST_PORT: stack.ports[4318] }
  return { asked, settings: { ...ingest, GRAFANA_PORT: port, GRAFANA_PASSWORD: 'secret' } }
}
