import assert from 'node:assert/strict'
import { test } from 'node:test'
import { call, desk, replying, subagent, WIDTHS } from './desk.ts'

const usage = (read, write) => ({ usage: { input: 10, output: 0, read, write } })

const DELEGATING = {
  go: [subagent('look', usage(0, 50_000)), usage(50_000, 1000)],
  look: [call('Glob', { pattern: '*' }, usage(0, 20_000)), usage(0, 21_000)],
}
/** Subagents that the main conversation waits for. */
const FOREGROUND = { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' }

for (const columns of WIDTHS) {
  test(`at ${columns} columns, by default only a rebuild gets a line, and the model sees none of it`, async (t) => {
    const script = replying({
      one: [usage(0, 100_000)],
      two: [usage(10_000, 91_000)],
      three: [usage(0, 102_000)],
      four: [usage(0, 30_000)],
      five: [usage(0, 30_000)],
    })
    const at = await desk(t, { columns, script })
    await at.turn('one')
    await at.turn('two')
    await at.reads(
      /turnmeter: Cache rebuilt: 90k tokens · \$0\.43 extra · cause unknown, after a prompt\. If it repeats/,
    )
    assert.equal(at.flat().match(/turnmeter:/g).length, 1)

    await at.reload()
    await at.say('/turnmeter status')
    await at.reads(/Destination: none/)
    await at.say('/turnmeter')
    await at.reads(/This session/)
    at.press('Escape')
    await at.say('/replay')
    await at.reads(/No edits to replay/)
    await at.turn('three')
    await at.reads(/Cache rebuilt: 101k tokens/)
    const sent = JSON.stringify(at.person.api.requests.at(-1).body.messages).replaceAll(at.person.root, '')
    assert.match(sent, /done: two/)
    assert.doesNotMatch(sent, /turnmeter|replay|Cache rebuilt|Destination:|This session:/)

    await at.say('/compact')
    await at.sees(/context compacted/)
    await at.turn('four')
    await at.reads(/Cache rebuilt: 30k tokens · \$0\.14 extra · compaction\. Expected/)
    await at.say('/clear')
    await at.turn('five')
    await at.sees(/30k\/400k/)
    assert.doesNotMatch(at.flat(), /Cache rebuilt/)
    at.assertNoFaults()
  })

  test(`at ${columns} columns, a turn's line sums its requests and marks an interruption`, async (t) => {
    const advisor = { model: 'claude-fable-5-2', input: 10_000 }
    const script = replying({
      ...DELEGATING,
      advise: [{ ...usage(103_000, 1000), advisor }],
      slow: [{ ...usage(52_000, 1000), holdMs: 600_000 }],
    })
    const at = await desk(t, { columns, script, options: { usageLines: 'turn' }, env: FOREGROUND })
    await at.turn('go')
    await at.reads(/\[Explore \w{4}\] 2 requests · read 0 \(0%\) · wrote 41k · fresh 20 · \$0\.21/)
    await at.reads(/\[Explore \w{4}\] Cache rebuilt: 20k tokens/)
    await at.reads(/turnmeter: 2 requests · read 50k \(49%\) · wrote 51k · fresh 20 · \$0\.27 \+ \$0\.21 in subagents/)
    await at.turn('advise')
    await at.reads(/turnmeter: 1 request · read 103k \(99%\) · wrote 1k · fresh 10 · \$0\.11 · advisor ×1/)
    await at.say('slow')
    await at.reads(/done: slow/)
    at.press('Escape')
    await at.reads(/turnmeter: 1 request · read 52k \(98%\) · wrote 1k · fresh 10 · \$0\.\d\d · interrupted/)
    at.assertNoFaults()
  })

  test(`at ${columns} columns, a request's line names the model that a route sent it to`, async (t) => {
    const options = { usageLines: 'request', routes: 'Explore=claude-haiku-4-5, Plan=hiaku' }
    const at = await desk(t, { columns, script: replying(DELEGATING), options, env: FOREGROUND })
    await at.reads(/rule for "Plan" is refused: "hiaku" is neither an effort nor a model/)
    await at.turn('go')
    await at.reads(/\[Explore \w{4}\] claude-haiku-4-5 · read 0 \(0%\) · wrote 20k · fresh 10/)
    await at.reads(/turnmeter: claude-opus-5-6 · read 50k \(98%\) · wrote 1k · fresh 10/)
    at.assertNoFaults()
  })
}

test("subagents' lines can be hidden", async (t) => {
  const options = { usageLines: 'request', subagentLines: false }
  const at = await desk(t, { script: replying(DELEGATING), options, env: FOREGROUND })
  await at.turn('go')
  await at.reads(/turnmeter: claude-opus-5-6 · read 50k/)
  assert.equal(at.person.api.billed.filter((request) => request.first === 'look').length, 2)
  assert.doesNotMatch(at.flat(), /\[Explore|Cache rebuilt/)
})
