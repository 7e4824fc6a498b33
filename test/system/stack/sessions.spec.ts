// From a spike to its session, on the real stack.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { HOUR_MS } from '../../../src/core/time.ts'
import { point, send, sender } from '../../harness/batches.ts'
import { commandAt } from '../../harness/command.ts'
import { assertDollars } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { panelFrames } from '../../harness/grafana-frames.ts'
import { promApi, startStack } from '../../harness/stack.ts'
import { team } from '../../harness/team.ts'
import { shownCells, storePanels } from './panel-checks.ts'

const TITLE = 'Costliest sessions'
const uuid = (number) => `00000000-0000-4000-8000-${1e11 + number}`

async function rowsOf(stack) {
  const { panel, queries } = storePanels().find((one) => one.panel.title === TITLE)
  const range = { from: Date.now() - HOUR_MS, to: Date.now() + HOUR_MS }
  const cells = await shownCells(panel, await panelFrames(stack.queryUrl, panel, queries, range))
  return cells.map(({ labels, value }) => ({ ...labels, value })).sort((a, b) => b.value - a.value)
}

const session = (at, id, dollars) => ({
  resource: sender(),
  at,
  points: [point('cost', dollars), point('requests', 1), point('sessionCost', dollars, { 'session.id': id })],
})

test("the table's command, run by its owner, shows that session at that cost", async (t) => {
  const { stack, dev, options } = await team(t)
  dev.configure({ ...options, sessionIds: true, user: 'dev@example.com' })
  const results = [await dev.ask('go'), await dev.ask('go')]
  const rows = await eventually(async () => {
    const found = await rowsOf(stack)
    assert.deepEqual(
      found.map(({ user, command }) => [user, command]),
      results.toReversed().map(({ session_id }) => ['dev@example.com', `turnmeter session ${session_id}`]),
    )
    return found
  })
  for (const { command, value } of rows) {
    assertDollars((await commandAt(dev.home).json(command.split(' ').slice(1))).totals.costUsd, value)
  }
})

test('an id that is no UUID keeps its dollars and gets no command', async (t) => {
  const stack = await startStack(t)
  const ids = [`${uuid(1)}; echo`, `$(echo)\n${uuid(1)}`, 'other', uuid(1)]
  await send(
    stack,
    ids.map((id, index) => session(Date.now() - index * 1000, id, 2)),
  )
  await eventually(async () =>
    assert.deepEqual(
      (await rowsOf(stack)).map(({ command, value }) => [command || undefined, value]),
      [
        [undefined, 6],
        [`turnmeter session ${uuid(1)}`, 2],
      ],
    ),
  )
})

test("no other panel's series grow with sessions, and sessions over the series limit cost no total", async (t) => {
  const stack = await startStack(t, { settings: { SERIES_LIMIT: '100' } })
  const count = async (names) =>
    (await promApi(stack.queryUrl, 'series', { 'match[]': `{__name__=~"${names.join('|')}"}` })).length
  const others = storePanels().flatMap(({ panel, queries }) => (panel.title === TITLE ? [] : queries))
  const read = [...new Set(others.flatMap(({ expr }) => expr.match(/turnmeter_\w+/g) ?? []))]
  const start = Date.now() - 600_000
  const grow = async (sessions) => {
    await send(
      stack,
      Array.from({ length: sessions }, (_, index) => session(start + 1000 * index, uuid(index), 1)),
    )
    await eventually(async () => assert.equal(await stack.total('cost'), sessions))
    return [await count(read), await count(['turnmeter_session_cost'])]
  }
  assert.deepEqual(await grow(1), [4, 1])
  assert.deepEqual(await grow(300), [4, 100])

  await send(stack, [{ resource: sender(), at: Date.now(), points: [point('cost', 1, { model: 'new' })] }])
  await eventually(async () => assert.equal(await stack.total('cost'), 301))
  assert.equal((await rowsOf(stack)).length, 50)
})
