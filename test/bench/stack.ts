// A month of a large organization in the real collector and Prometheus: ingest, size, and each panel's time.
// Linux only, as memory and processor time are read from /proc.

import assert from 'node:assert/strict'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { compact, whole } from '../../src/core/format/numbers.ts'
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts'
import { RULES } from '../../src/stack/alerts/rules.ts'
import { panelQueries } from '../../src/stack/dashboard-queries.ts'
import { send } from '../harness/batches.ts'
import { eventually } from '../harness/eventually.ts'
import { DASHBOARDS, runQuery, variableValues } from '../harness/grafana.ts'
import { FOR_HISTORY, remoteWrite, toSeries } from '../harness/remote-write.ts'
import { scoped } from '../harness/scoped.ts'
import { serve } from '../harness/serve.ts'
import { startStack } from '../harness/stack.ts'
import { fullDay, groupBy } from '../harness/workload.ts'
import { startRunaway } from '../system/stack/ci-runaway.ts'
import { timed } from './peers.ts'
import { timeErase } from './stack-erase.ts'
import { keptStore } from './stack-kept.ts'
import { teamRuns, timeCrowd } from './stack-team.ts'

const PARTS = ['ingest', 'team', 'panels', 'erase']

const { values } = parseArgs({
  options: {
    developers: { type: 'string', default: '1000' },
    days: { type: 'string', default: '30' },
    // A folder in which the filled store is kept. A later run with the same folder does not fill it again.
    keep: { type: 'string' },
    // Some of the parts, with commas between them.
    only: { type: 'string', default: PARTS.join() },
    // In place of the rest: how long a CI job that loops takes to reach a webhook.
    runaway: { type: 'boolean' },
  },
})
const [developers, days] = [Number(values.developers), Number(values.days)]
const parts = values.only.split(',')
for (const part of parts) assert.ok(PARTS.includes(part), `--only takes ${PARTS.join(', ')}. "${part}" is not one.`)
const kept = values.keep === undefined ? undefined : keptStore(values.keep, { developers, days })
const end = kept?.end ?? Math.floor(Date.now() / DAY_MS) * DAY_MS
const progress = (text) => console.error(`${new Date().toISOString()} ${text}`)
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)
const header = (...cells) => console.log(`\n| ${cells.join(' | ')} |\n${'|---'.repeat(cells.length)}|`)
const megabytes = (bytes) => `${whole(bytes / 1e6)} MB`

const secondsOf = async (work) => (await timed(work)) / 1000

const peakMemory = ({ pid }) => 1024 * /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]

function processorSeconds({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')
  return (Number(fields[13]) + Number(fields[14])) / 100
}

async function ownMetric(url, name) {
  const text = await (await fetch(`${url}/metrics`)).text()
  return Number(new RegExp(`^${name}(?:\\{.*\\})? (\\S+)`, 'm').exec(text)[1])
}

/** A day's batches by hour, since Prometheus takes nothing in order that is over an hour behind its newest sample. */
function hoursOf(day) {
  const start = end - (days - day) * DAY_MS
  const batches = Array.from({ length: developers }, (_, developer) => fullDay(developer, day, start)).flat()
  return [...groupBy(batches, ({ at }) => Math.floor(at / HOUR_MS))].sort(([a], [b]) => a - b).map(([, hour]) => hour)
}

async function load(stack) {
  let [requests, samples] = [0, 0]
  for (let day = 0; day < days; day++) {
    progress(`day ${day + 1}`)
    for (const hour of hoursOf(day)) {
      const series = toSeries(hour)
      await remoteWrite(stack.prometheus.url, series)
      requests += hour.length
      for (const one of series) samples += one.samples.length / 2
    }
  }
  const [stored] = await stack.query(`sum(sum_over_time(turnmeter_requests[${days + 1}d]))`, end)
  assert.equal(stored.value, requests)
  header('While loading', 'Figure')
  row('Requests sent, and stored', whole(requests))
  row('Samples', compact(samples))
  row('Prometheus, peak memory', megabytes(peakMemory(stack.prometheus)))
}

/** The busiest hour, as if it had just ended, from the first post until Prometheus has it all. */
async function ingest(name, split) {
  const [busiest] = hoursOf(0).sort((a, b) => b.length - a.length)
  const start = Math.floor(Date.now() / 1000) * 1000 - HOUR_MS
  const posts = split(busiest.map((batch) => ({ ...batch, at: start + (batch.at % HOUR_MS) }))).values()
  await scoped(async (t) => {
    const stack = await startStack(t)
    const sender = async () => {
      for (const batches of posts) assert.equal(await send(stack, batches), 200)
    }
    const seconds = await secondsOf(async () => {
      await Promise.all([sender(), sender(), sender(), sender()])
      await eventually(
        () => assert.deepEqual(readdirSync(join(stack.project, 'volumes/forwarder/shelves-v1/queue')), []),
        HOUR_MS,
      )
    })
    const used = [stack.collector, stack.forwarder, stack.prometheus].map(
      (server) => `${whole(processorSeconds(server))} s, ${megabytes(peakMemory(server))}`,
    )
    assert.equal(await stack.total('requests'), busiest.length)
    row(name, whole(busiest.length), whole(busiest.length / seconds), ...used)
  })
}

/** Compaction goes on after the load, and would be timed with the queries. */
async function settle({ prometheus }) {
  const triggered = () => ownMetric(prometheus.url, 'prometheus_tsdb_compactions_triggered_total')
  const before = await triggered()
  await eventually(async () => assert.ok((await triggered()) > before + 1), HOUR_MS)
}

async function size(stack, folder) {
  const count = async (selector, span) =>
    whole(
      (await stack.query(`sum(count by (user) (last_over_time(${selector}[${span}d]))) or vector(0)`, end))[0].value,
    )
  const files = readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).size])
  const bytes = (pattern) => megabytes(files.reduce((sum, [name, size]) => sum + (pattern.test(name) ? size : 0), 0))
  header('Size', 'Figure')
  row('Disk, blocks', bytes(/^[0-9A-Z]{26}/))
  row('Disk, everything', bytes(/./))
  row('Series in memory', whole(await ownMetric(stack.prometheus.url, 'prometheus_tsdb_head_series')))
  for (const name of ['turnmeter_cost', 'turnmeter_tool_calls', 'turnmeter_version_requests', 'turnmeter_agent_cost']) {
    row(`Series of ${name}: a day, ${days} days`, `${await count(name, 1)}, ${await count(name, days)}`)
  }
}

/** A panel's queries run at once, as in Grafana. Each figure is the better of two runs. */
async function queries(stack) {
  const url = stack.prometheus.url
  const measure = async (title, run) => {
    const cells = []
    for (const span of [1, days]) {
      const once = async () => {
        const before = processorSeconds(stack.prometheus)
        const seconds = await secondsOf(() => run({ from: end - span * DAY_MS, to: end - 1 }))
        return [seconds, processorSeconds(stack.prometheus) - before]
      }
      const [best] = [await once(), await once()].sort(([a], [b]) => a - b)
      cells.push(...best.map((seconds) => seconds.toFixed(2)))
    }
    row(title, ...cells)
  }
  const [run] = await stack.query('topk(1, last_over_time(turnmeter_agent_cost{user="dev-0@example.com"}[1d]))', end)
  header('Panel', '1 day, s', 'CPU s', `${days} days, s`, 'CPU s')
  for (const dashboard of DASHBOARDS) {
    for (const { panel, queries } of panelQueries(dashboard, { agent_id: [run.labels.agent_id] })) {
      if (panel.datasource.uid === '$pipeline') continue
      await measure(`${dashboard.title}: ${panel.title}`, (range) =>
        Promise.all(queries.map((query) => runQuery(url, panel, query, range))),
      )
    }
  }
  const spend = DASHBOARDS.find(({ uid }) => uid === 'turnmeter-spend')
  const filters = spend.templating.list.filter(({ type }) => type === 'query')
  await measure('All filters', (range) =>
    Promise.all(filters.map((filter) => variableValues(url, spend, filter, range))),
  )
  console.log(`\nPrometheus's peak memory, queries included: ${megabytes(peakMemory(stack.prometheus))}.`)
}

/** The built command, from its start to its exit. It must count every request that the store holds. */
async function team(t, stack) {
  const [stored] = await stack.query(`sum(sum_over_time(turnmeter_requests[${days + 1}d]))`, end)
  const period = { since: end - days * DAY_MS, until: end }
  header(`turnmeter team, ${days} days`, 'Seconds, three runs', "Prometheus's CPU s, median")
  for (const [name, run] of teamRuns(t, stack.prometheus.url, period, developers, stored.value)) {
    const [times, used] = [[], []]
    while (times.length < 3) {
      const before = processorSeconds(stack.prometheus)
      times.push((await secondsOf(run)).toFixed(1))
      used.push(processorSeconds(stack.prometheus) - before)
    }
    row(name, times.join(', '), used.sort((a, b) => a - b)[1].toFixed(1))
  }
  console.log(`\nPrometheus's peak memory so far: ${megabytes(peakMemory(stack.prometheus))}.`)
  header('The command alone: seconds, peak MiB', 'These people', 'Ten times as many')
  for (const form of ['--top 10', '--html -']) {
    const timeWith = (times) => timeCrowd(t, stack.prometheus.url, period, times, form)
    row(`\`${form}\``, await timeWith(1), await timeWith(10))
  }
}

async function rules(stack) {
  header('Rules, one after another', 'Seconds')
  for (const { name, rules } of RULES.groups) {
    const seconds = await secondsOf(async () => {
      for (const { expr } of rules) await stack.query(expr, end - 12 * HOUR_MS)
    })
    row(name, seconds.toFixed(2))
  }
}

/** In real time, with every rule and interval as shipped. The second job finds its team's alert already sent. */
async function runaways(t) {
  const arrivals = new Map()
  const webhook = await serve((_, response, body) => {
    for (const { labels, annotations } of JSON.parse(body).alerts)
      if (!arrivals.has(labels.repository)) arrivals.set(labels.repository, annotations.summary)
    response.end()
  })
  t.after(webhook.close)
  const stack = await startStack(t, { alertmanager: true, settings: { ALERTS_URL: webhook.url } })
  header('A CI job at up to $708 an hour', 'Seconds from its start to the webhook')
  for (const repository of ['example/first', 'example/second']) {
    const seconds = await secondsOf(async () => {
      await startRunaway(t, stack, { repository, delayMs: 3000 })
      await eventually(() => assert.ok(arrivals.has(repository)), HOUR_MS / 4)
    })
    row(arrivals.get(repository), whole(seconds))
  }
}

if (values.runaway) {
  await scoped(runaways)
  process.exit()
}

console.log(`${whole(developers)} developers, ${days} days, 300 requests each a day.`)
if (parts.includes('ingest')) {
  header('Ingest', 'Requests', 'A second', 'Collector CPU, memory', 'Forwarder', 'Prometheus')
  await ingest('One request in a post', (hour) => hour.map((batch) => [batch]))
  await ingest("A machine's hour in a post", (hour) => [...groupBy(hour, ({ resource }) => resource.user).values()])
}

await scoped(async (t) => {
  if (parts.every((part) => part === 'ingest')) return
  const withData = (flags) =>
    flags.map((flag) => (kept && flag.startsWith('--storage.tsdb.path') ? `--storage.tsdb.path=${kept.data}` : flag))
  const flags = { prometheus: (given) => withData(FOR_HISTORY.flags.prometheus(given)) }
  const stack = await startStack(t, { ...FOR_HISTORY, flags })
  if (!kept?.end) {
    await load(stack)
    progress('waiting for compaction')
    await settle(stack)
    kept?.markFilled(end)
  }
  const data = kept?.data ?? join(stack.project, 'volumes/prometheus')
  if (parts.includes('team')) await team(t, stack)
  if (parts.includes('panels')) {
    await size(stack, data)
    await queries(stack)
    await rules(stack)
  }
  if (parts.includes('erase')) {
    await stack.prometheus.kill('SIGTERM')
    await timeErase(t, data, { end, days })
  }
})
