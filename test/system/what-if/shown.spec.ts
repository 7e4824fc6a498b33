// The top advice in the page and in the usage pane.
import assert from 'node:assert/strict'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { launch, openPage } from '../../harness/browser.ts'
import { writeFiles } from '../../harness/claude.ts'
import { commandAt, commandWith } from '../../harness/command.ts'
import { eventually } from '../../harness/eventually.ts'
import { agentFile, jobs, subagents } from '../../harness/lifetimes.ts'
import { jsonl } from '../../harness/transcript.ts'
import { week } from '../../harness/weeks.ts'
import { desk, replying } from '../views/desk.ts'

test('the page shows it with its evidence at either width, from its own requests and beside no filtered figures', async (t) => {
  const browser = await launch()
  const command = commandWith(t, ...week(), ...jobs())
  for (const width of [1280, 390]) {
    const view = await openPage(t, browser, command, [], { width })
    assert.match(
      await view.card('Worth changing').innerText(),
      /"promptCacheTtl": "1h" with \w+=5m for headless runs would save \$366\.60 a month\.\s+245 interactive requests came after/,
    )
    assert.deepEqual(await view.offScreen(), [])
    await view.choose('model', 'claude-opus-5-6')
    assert.doesNotMatch(await view.text(), /Worth changing/)
  }
  assert.doesNotMatch(await (await openPage(t, browser, command, ['2026-03-03'])).text(), /Worth changing/)

  const [talks, type] = [week({ pauseMs: 0, steps: 2 }), '<img src=x onerror=alert(1)>']
  const helpers = [...subagents(talks, type), ...subagents(talks, 'Plan', { pauseMs: 0, steps: 5, growth: 30_000 })]
  const other = commandWith(t, ...talks, ...helpers, { 'agents/private.md': agentFile(type) })
  const text = await (await openPage(t, browser, other, [])).text()
  assert.ok(text.includes(`1h for ${type} subagents would save`) && !text.includes('private.md'), text)
  t.after(() => browser.close())
})

test('the pane shows it and leads to its reasons, until it has been followed', async (t) => {
  const at = await desk(t, {
    script: replying({}),
    env: { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, TZ: 'UTC' },
  })
  const close = async () => {
    at.press('q')
    await eventually(() => assert.doesNotMatch(at.screen(), /q: close/))
  }
  const files = Object.fromEntries(week().map(({ path, rows }) => [path, jsonl(rows)]))
  writeFiles(join(at.person.home, '.claude'), files)
  await at.say('/turnmeter')
  await at.reads(/Worth changing .*"promptCacheTtl": "1h" would save \$366\.60 a month\. .*\/turnmeter.*says why/)
  await close()
  await at.say('/turnmeter advise')
  await at.reads(/245 requests came after a pause/)
  await close()

  // With the hour in force, a dear subagent is what is left.
  await commandAt(at.person.home).print(['advise', '--apply', '--yes'])
  for (const { path, rows } of subagents(week(), 'Plan'))
    writeFiles(join(at.person.home, '.claude'), { [path]: jsonl(rows) })
  await at.say('/turnmeter')
  await at.reads(/Worth changing .*"subagentPromptCacheTtl": "1h" would save/)
  assert.doesNotMatch(at.flat(), /"promptCacheTtl"/)
  at.assertNoFaults()
})
