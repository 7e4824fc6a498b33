import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { stringify } from 'yaml'
import { ALERTS } from '../../../src/stack/alerts/rules.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { DEPLOY } from '../../harness/compose.ts'
import { DASHBOARDS } from '../../harness/grafana.ts'
import { program } from '../../harness/programs.ts'
import { CASES, NOW } from './alert-cases.ts'

const GRAFANA = 'https://grafana.example.com'
const runbooks = DASHBOARDS.find(({ uid }) => uid === 'turnmeter-runbooks')

/** As shipped, with the two example budgets switched on as an admin would. */
const thresholds = readFileSync(join(DEPLOY, 'prometheus/thresholds.yaml'), 'utf8').replaceAll('# - {', '- {')

const inputOf = (series, now) =>
  series.map(([name, samples]) => ({
    series: name,
    values: Array.from({ length: now + 1 }, (_, minute) => samples[minute] ?? '_').join(' '),
  }))

function promtoolTests({ name, description }) {
  const { series, now = NOW, quiet, firing = [], ...expected } = CASES[name]
  const common = (change) => ({
    name: JSON.stringify(change, (_, value) => value?.name ?? value),
    interval: '1m',
    external_labels: { grafana_url: GRAFANA },
    input_series: inputOf(series(change), now),
  })
  const alert = {
    exp_labels: { audience: 'team', ...expected.labels },
    exp_annotations: {
      summary: expected.summary,
      description: expected.description ?? description,
      dashboard_url: `${GRAFANA}/d/turnmeter-${expected.dashboard ?? 'fleet?from=now-24h&to=now'}`,
      runbook_url: `${GRAFANA}/d/turnmeter-runbooks?viewPanel=${runbooks.panels.find(({ title }) => title === name).id}`,
    },
  }
  const gives = (change, alerts) => ({
    ...common(change),
    alert_rule_test: [{ eval_time: `${now}m`, alertname: name, exp_alerts: alerts }],
  })
  const count = {
    expr: `count(ALERTS{alertname="${name}", alertstate="firing"})`,
    eval_time: `${now}m`,
    exp_samples: [{ labels: '{}', value: 1 }],
  }
  return [
    gives({}, [alert]),
    ...quiet.map((change) => gives(change, [])),
    ...firing.map((change) => ({ ...common(change), promql_expr_test: [count] })),
  ]
}

for (const alert of ALERTS) {
  test(`${alert.name} fires at its thresholds, in these words, and not just under any of them`, async (t) => {
    const folder = writeFiles(scratchFolder(t), {
      'thresholds.yaml': thresholds,
      'tests.yaml': stringify({
        rule_files: ['thresholds.yaml', join(DEPLOY, 'prometheus/generated/alerts.yaml')],
        group_eval_order: ['turnmeter-thresholds', 'turnmeter-baselines', 'turnmeter-alerts'],
        evaluation_interval: '5m',
        tests: promtoolTests(alert),
      }),
    })
    const run = spawnSync(await program('promtool'), ['test', 'rules', 'tests.yaml'], { cwd: folder, encoding: 'utf8' })
    assert.equal(run.status, 0, run.stdout + run.stderr)
  })
}
