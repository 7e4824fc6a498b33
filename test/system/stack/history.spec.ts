import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DAY_MS } from '../../../src/core/time.ts'
import { send } from '../../harness/batches.ts'
import { eventually } from '../../harness/eventually.ts'
import { FOR_HISTORY, remoteWrite, toSeries } from '../../harness/remote-write.ts'
import { promApi, startStack } from '../../harness/stack.ts'
import { developerDay, fullDay } from '../../harness/workload.ts'

const start = (Math.floor(Date.now() / DAY_MS) - 2) * DAY_MS
const samples = async (stack, names) =>
  (await promApi(stack.queryUrl, 'query', { query: `{__name__=~"${names}"}[3d]` })).result.sort((a, b) =>
    JSON.stringify(a.metric).localeCompare(JSON.stringify(b.metric)),
  )

test('simulated history is stored just as the collector would have stored it', async (t) => {
  const [direct, collected] = [await startStack(t, FOR_HISTORY), await startStack(t)]
  const batches = fullDay(1, 0, start)
  await remoteWrite(direct.prometheus.url, toSeries(batches))
  await send(collected, batches)
  const expected = await samples(direct, 'turnmeter_.+')
  assert.ok(expected.length > 200)
  await eventually(async () => assert.deepEqual(await samples(collected, 'turnmeter_.+'), expected), 10_000)
})

test("more sessions and subagent runs add no series to the team's metrics", async (t) => {
  const stack = await startStack(t)
  const first = developerDay(1, 0, start)
  const renamed = ({ attributes, ...rest }) => {
    const id = attributes['agent.id']
    return { ...rest, attributes: id && id !== 'main' ? { ...attributes, 'agent.id': `${id}-again` } : attributes }
  }
  const again = first.map((batch) => ({ ...batch, at: batch.at + 100, points: batch.points.map(renamed) }))
  const counts = []
  for (const batches of [first, again]) {
    await send(stack, batches)
    await eventually(async () => assert.equal(await stack.total('requests'), 300 * (counts.length + 1)))
    const [all, drillDown] = [await samples(stack, 'turnmeter_.+'), await samples(stack, 'turnmeter_agent_.+')]
    counts.push({ team: all.length - drillDown.length, drillDown: drillDown.length })
  }
  assert.deepEqual(counts[1], { team: counts[0].team, drillDown: 2 * counts[0].drillDown })
})
