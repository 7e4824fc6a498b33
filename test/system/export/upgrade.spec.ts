// A running session in which this mod replaces release 0.1.0's.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { assertAllBilled, assertDollars, bash, billedSteps, billedUsd, subagent } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { exporting, spooled, status } from '../../harness/exporting.ts'
import { copyPlugin, reloadablePlugin } from '../../harness/plugin-copy.ts'
import { earlierRelease } from '../../harness/rollout.ts'
import { varied } from '../../harness/team.ts'
import { openTerminal } from '../../harness/terminal.ts'

async function onEarlierRelease(t) {
  const bill = varied()
  const { sink, dev } = await exporting(t, { script: bill })
  const { run, reloads } = reloadablePlugin(dev, earlierRelease(t))

  /** A terminal notices the new files by itself, and a stream-json `session` has to be told. */
  async function upgrade(session) {
    copyPlugin(dev.root)
    await session?.control({ subtype: 'reload_plugins' })
    await eventually(() => assert.ok(reloads() > 0))
  }

  async function assertExact() {
    // What the replaced copy spools as it ends can wait for the next session.
    await eventually(async () => {
      await status(dev)
      assert.deepEqual(spooled(dev), [])
    })
    await assertAllBilled(dev.api, sink.total)
    assertDollars(sink.total('cost'), billedUsd(dev.api))
    assert.equal(Object.keys(sink.total('requests', 'service.instance.id')).length, 2, 'both releases sent')
  }
  return { dev, bill, run, upgrade, assertExact }
}

describe('a hot reload from the release before this one loses and doubles nothing', { concurrency: true }, () => {
  test('between turns', async (t) => {
    const { dev, run, upgrade, assertExact } = await onEarlierRelease(t)
    const session = dev.converse(run.args, run)
    await session.say('first')
    await upgrade(session)
    await session.say('second')
    await session.end()
    await assertExact()
  })

  test('in the middle of a request', async (t) => {
    const { dev, bill, run, upgrade, assertExact } = await onEarlierRelease(t)
    const session = dev.converse(run.args, run)
    await session.say('first')
    dev.api.script = async ({ step }) => {
      if (step > 0) return bill()
      await upgrade(session)
      return { ...bill(), tools: [bash('pwd')] }
    }
    await session.say('second')
    await session.end()
    await assertExact()
  })

  test("in a terminal, in the middle of a background subagent's request", async (t) => {
    const { dev, bill, run, upgrade, assertExact } = await onEarlierRelease(t)
    dev.api.script = async ({ prompt, step }) => {
      if (prompt === 'task') await upgrade()
      return { ...bill(), tools: prompt === 'go' && step === 0 ? [subagent('task')] : undefined }
    }
    const terminal = await openTerminal(dev, run)
    await terminal.say('go')
    await eventually(() => assert.equal(billedSteps(dev.api).length, 4))
    await terminal.quit()
    await assertExact()
  })
})
