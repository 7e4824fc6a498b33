import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { billedBy, busyDay, modelAndType, TASKS, TOKEN_METRICS } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { gitRemote } from '../../harness/git-remote.ts'
import { installedCopy, installPlugin } from '../../harness/rollout.ts'
import { team } from '../../harness/team.ts'
import { openTerminal } from '../../harness/terminal.ts'

test('installed from a git URL, interactive, -p and stream-json sessions are counted exactly in Prometheus', async (t) => {
  const { stack, dev, options } = await team(t, { script: busyDay, plugins: [], options: {} })
  await installPlugin(dev, await gitRemote(t), options)
  const installed = installedCopy(dev)
  assert.deepEqual([existsSync(join(installed, 'hooks')), existsSync(join(installed, 'node_modules'))], [true, false])

  await dev.ask('one-shot')
  const session = dev.converse()
  await session.say('stream')
  await session.end()
  const terminal = await openTerminal(dev)
  await terminal.say('interactive')
  await eventually(() => assert.equal(dev.api.billed.filter((bill) => bill.first in TASKS).length, 18))

  await eventually(async () => {
    for (const metric of [...Object.keys(TOKEN_METRICS), 'requests']) {
      const totals = await stack.total(metric, { by: ['model', 'agent.type'] })
      assert.deepEqual(totals, billedBy(dev.api, metric, modelAndType), metric)
    }
  })
  const { main, ...subagents } = await stack.total('cacheCreation', { by: ['agent.id'], drillDown: true })
  assert.equal(main, billedBy(dev.api, 'cacheCreation', (bill) => bill.first in TASKS).false)
  const each = [9300, 10_300, 11_300].flatMap((tokens) => [tokens, tokens, tokens])
  assert.deepEqual(
    Object.values(subagents).sort((a, b) => a - b),
    each,
  )
  assert.deepEqual(await stack.total('serverToolCalls', { by: ['tool'] }), { advisor: 3 })
})
