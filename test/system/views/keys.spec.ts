import assert from 'node:assert/strict'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { eventually } from '../../harness/eventually.ts'
import { call, desk, replying } from './desk.ts'

/** An 80 by 24 terminal, after a turn that wrote a file of 60 lines. */
async function edited(t, isFullscreen, setup = {}) {
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, CLAUDE_CODE_NO_FLICKER: isFullscreen ? '1' : '0' }
  const at = await desk(t, { columns: 80, rows: 24, env, settings: { permissions: { allow: ['Write'] } }, ...setup })
  const write = call('Write', { file_path: join(at.person.work, 'a.txt'), content: 'text\n'.repeat(60) })
  at.person.api.script = replying({ go: [write, { usage: { read: 50_000, write: 1000 } }] })
  await at.turn('go')
  return at
}

async function closes(at, key) {
  at.press(key)
  await eventually(() => assert.doesNotMatch(at.screen(), /q: close/))
  await at.sees(/^❯\s*$/m)
}

const hidden = (screen) => Number(/↓ (\d+) more/.exec(screen)?.[1] ?? 0)

for (const isFullscreen of [true, false]) {
  const screen = isFullscreen ? 'the full screen' : 'the main screen'

  test(`at 80 by 24 on ${screen}, each pane says that it scrolls and how it closes, and does both`, async (t) => {
    const at = await edited(t, isFullscreen)
    for (const command of ['/turnmeter', '/turnmeter session', '/replay']) {
      for (const key of ['q', 'Escape']) {
        await at.say(command)
        const before = hidden(await at.sees(/↓ \d+ more.*\n.*↑↓: scroll {2}q: close/))
        if (isFullscreen) assert.match(at.screen(), /^ turnmeter \w+ +esc to close/)
        at.press('Down')
        await eventually(() => assert.equal(hidden(at.screen()), before - 1))
        await closes(at, key)
      }
    }
    at.assertNoFaults()
  })

  for (const key of ['Enter', 'r']) {
    test(`on ${screen}, ctrl+x tab and ${key} open the replay from the band, and it has the keyboard`, async (t) => {
      const at = await edited(t, isFullscreen)
      await at.sees(/\[ \/replay \].* ctrl\+x tab/)
      at.press('C-x', 'Tab')
      await sleep(500)
      at.press(key)
      await at.reads(/Edit 1 of 1 .* 1 \+text/)
      await closes(at, 'q')
      assert.doesNotMatch(at.screen(), /\/replay/)
      at.assertNoFaults()
    })
  }
}

test('the button takes no key from the prompt', async (t) => {
  const at = await edited(t, true)
  await at.sees(/\[ \/replay \]/)
  at.press('r')
  await at.sees(/^❯\sr$/m)
  assert.doesNotMatch(at.screen(), /Edit 1 of 1/)
})

test("where another mod's button keeps the keyboard in the band, the replay opens, and Esc gets out of both", async (t) => {
  const pressable = `export const register = (on) =>
    on('ui.render', { component: 'AbovePrompt' }, ($, e) => $.ui.resolve(e).Button({ label: 'other', onPress() {} }))`
  const at = await edited(t, true, { mods: { pressable } })
  await at.sees(/\[ \/replay \]/)
  at.press('C-x', 'Tab')
  await sleep(500)
  at.press('r')
  await at.reads(/Edit 1 of 1/)
  at.press('Escape')
  await sleep(500)
  await closes(at, 'Escape')
})

test('a click on the button opens the replay', async (t) => {
  const at = await edited(t, true)
  const rows = (await at.sees(/\[ \/replay \]/)).split('\n')
  const row = rows.findIndex((line) => line.includes('[ /replay ]'))
  const click = `\x1b[<0;${rows[row].indexOf('/replay') + 2};${row + 1}`
  at.press('-l', `${click}M${click}m`)
  await at.reads(/Edit 1 of 1 .* 1 \+text/)
  await closes(at, 'q')
})
