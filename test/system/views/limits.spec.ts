import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { scratchFolder } from '../../harness/claude.ts'
import { DAY, HOUR, limitHeaders } from '../../harness/plan.ts'
import { login } from '../../harness/providers.ts'
import { startScriptedApi } from '../../harness/scripted-api.ts'
import { desk } from './desk.ts'
import { nodeThat } from './nodes.ts'

/** A subscriber whose every request costs $1, and reads the five-hour window at the number in its prompt. */
async function subscriber(t, { resetsIn = () => HOUR, env, ...setup } = {}) {
  const start = Date.now()
  const api = await startScriptedApi(({ prompt }) => ({
    text: `done: ${prompt}`,
    usage: { input: 10, output: 100_000 },
    headers: limitHeaders({ '5h': [Number(prompt) || 0, start + resetsIn()], '7d': [31, start + 3 * DAY] }),
  }))
  t.after(api.close)
  return desk(t, { api, env: { ...login({ api }), ...env }, ...setup })
}

for (const [columns, row] of [
  [160, /^context .* · 5h limit 92% · full in ~2[01]m · resets in (1h 0m|59m)/m],
  [60, /^10\/\S+ <1%.* 5h 92%[ ·]+full ~2[01]m[ ·]+reset (1h 0m|59m)/m],
]) {
  test(`at ${columns} columns, the band has the tightest window, its reset and its forecast, over a reload and /clear`, async (t) => {
    const at = await subscriber(t, { columns })
    await at.turn('20')
    assert.doesNotMatch(await at.sees(/7d (limit )?31%/), /full|session \$/)
    await at.turn('92')
    await at.sees(row)
    await at.reload()
    await at.say('/clear')
    await at.sees(/context -.*5h (limit )?92%[ ·]+full/)
    at.assertNoFaults()
  })
}

test('a window that has reset is no longer shown as full', async (t) => {
  let resetsIn = HOUR
  const start = Date.now()
  const at = await subscriber(t, { resetsIn: () => resetsIn })
  resetsIn = Date.now() - start + 6000
  await at.turn('100')
  await at.sees(/5h limit 100% · resets in 1m/)
  assert.doesNotMatch(await at.sees(/7d limit 31%/), /5h limit 100%/)
})

test("the pane and /turnmeter limits split the windows among the machine's sessions", async (t) => {
  const node = nodeThat(join(scratchFolder(t), 'bin'), '')
  const at = await subscriber(t, { env: { PATH: `${node}:/usr/bin:/bin` } })
  for (const level of ['40', '42']) await at.person.ask(level)
  for (const level of ['44', '46', '80']) await at.turn(level)
  await at.say('/turnmeter')
  await at.reads(/5h limit: 80%, resets in|5h limit: 80%, full in/)
  await at.reads(
    /this session ~4\.0% - .*this machine ~8\.0% - .*elsewhere ~72\.0% ~31\.0%.*Limits by project.*work ~8\.0%/,
  )
  at.press('Escape')
  await at.sees(/^(?![\s\S]*Limits by)/)
  await at.say('/turnmeter limits')
  await at.reads(/Plan limits.*This machine ~8\.0% \$5\.00.*beyond the requests here ~32\.0%/)
  at.assertNoFaults()
})

test("without Node, the pane has the windows and this session's part", async (t) => {
  const at = await subscriber(t, { columns: 60, env: { PATH: scratchFolder(t) } })
  for (const level of ['44', '46', '48', '80']) await at.turn(level)
  await at.say('/turnmeter')
  await at.reads(/7d limit: 31%.*this session ~6\.0% - other sessions, elsewhere ~74\.0% ~31\.0% History needs Node/)
})
