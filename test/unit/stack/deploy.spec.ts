import assert from 'node:assert/strict'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parse } from 'yaml'
import { ROOT } from '../../../scripts/paths.ts'
import { MAX_AGE_DAYS } from '../../../src/export/limits.ts'
import { ALERTS, RULES } from '../../../src/stack/alerts/rules.ts'
import { localFiles } from '../../../src/stack/cli/local-files.ts'
import { scratchFolder } from '../../harness/claude.ts'
import { DEPLOY, isAdmins } from '../../harness/compose.ts'
import { DASHBOARDS } from '../../harness/grafana.ts'

const read = (path) => readFileSync(join(ROOT, path), 'utf8')
const matches = (text, pattern) => [...new Set(text.match(pattern))].sort()

test('the images are the versions that the tests build', () => {
  const { collector, prometheus, alertmanager } = parse(read('deploy/compose.yaml')).services
  const tag = ({ image }) => image.split(':')[1]
  assert.ok(read('test/programs/collector/go.mod').includes(`collector/otelcol v${tag(collector)}`))
  assert.ok(read('test/programs/alertmanager/go.mod').includes(`prometheus/alertmanager ${tag(alertmanager)}`))
  // Prometheus 3.16.0 is the Go module v0.316.0.
  assert.ok(
    read('test/programs/prometheus/go.mod').includes(`prometheus/prometheus ${tag(prometheus).replace('v3.', 'v0.3')}`),
  )
})

test('Prometheus takes late points for longer than the mod keeps them', () => {
  const { out_of_order_time_window: window } = parse(read('deploy/prometheus/prometheus.yaml')).storage.tsdb
  assert.ok(Number(/^(\d+)d$/.exec(window)[1]) > MAX_AGE_DAYS + 1)
})

test('as shipped, spend that passes a limit is judged and sent within two minutes', (t) => {
  const deploy = scratchFolder(t)
  cpSync(DEPLOY, deploy, { recursive: true, filter: (path) => !isAdmins(path) })
  const files = localFiles(deploy, {})
  const { route } = parse(files['alertmanager/alertmanager.yaml'])
  const { global } = parse(files['prometheus/prometheus.yaml'])
  const seconds = (text) => Number.parseInt(text, 10) * { s: 1, m: 60 }[text.at(-1)]
  for (const name of ['JobsSpendingFast', 'UserSpendingFast']) {
    const { interval = global.evaluation_interval, rules } = RULES.groups.find((group) =>
      group.rules.some(({ alert }) => alert === name),
    )
    const { for: pending = '0s' } = rules.find(({ alert }) => alert === name)
    // Alertmanager's default for a group that it has sent before is 5 minutes.
    const grouping = Math.max(seconds(route.group_wait), seconds(route.group_interval ?? '5m'))
    assert.ok(seconds(interval) + seconds(pending) + grouping <= 120, name)
  }
})

test('the thresholds file has every threshold that an alert reads, and no other', () => {
  const names = (text) => matches(text, /turnmeter:threshold:\w+/g)
  assert.deepEqual(names(read('deploy/prometheus/thresholds.yaml')), names(ALERTS.map(({ expr }) => expr).join(' ')))
})

test('no alert for the team can carry a name, and every alert is in the docs', () => {
  for (const { name, audience, summary, description } of ALERTS) {
    assert.equal(/\.user\b/.test(summary + description), audience === 'person', name)
    assert.ok(read('docs/alerts.md').includes(`\`${name}\``), name)
  }
})

test('the shipped settings set only options that exist, in their types', () => {
  const { userConfig } = JSON.parse(read('.claude-plugin/plugin.json'))
  for (const file of ['deploy/managed-settings.json', 'deploy/ci-settings.json']) {
    const [{ options }] = Object.values(JSON.parse(read(file)).pluginConfigs)
    for (const [name, value] of Object.entries(options)) assert.equal(typeof value, userConfig[name]?.type, name)
  }
})

for (const dashboard of DASHBOARDS) {
  const { title, panels, templating } = dashboard

  test(`${title}: panels lie inside the grid and do not overlap`, () => {
    const cells = panels.flatMap(({ gridPos: { x, y, w, h } }) => {
      assert.ok(x + w <= 24)
      return Array.from({ length: w * h }, (_, index) => `${x + (index % w)},${y + Math.floor(index / w)}`)
    })
    assert.equal(new Set(cells).size, cells.length)
  })

  test(`${title}: each panel has an id of its own, a description and a unit, and names only variables that exist`, () => {
    assert.equal(new Set(panels.map(({ id }) => id)).size, panels.length)
    for (const panel of panels)
      assert.ok(panel.description && (!panel.targets || panel.fieldConfig.defaults.unit), panel.title)
    const declared = templating.list?.map(({ name }) => name) ?? []
    const used = matches(JSON.stringify(dashboard), /(?<=\$\{?)[a-z]\w+|(?<=var-)\w+/g)
    assert.deepEqual(used, declared.sort())
  })
}
