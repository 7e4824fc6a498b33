// A backfill on a pseudo-terminal.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { assertWhole, backfilling, longTalk } from '../../harness/backfill.ts'

test('on a terminal, a long run shows how far it is', async (t) => {
  const { sink, command } = await backfilling(t, [longTalk(100)])
  sink.answer = () => sleep(700, false)
  // util-linux's script gives the command a pseudo-terminal.
  const wrap = ['/bin/sh', '-c', 'exec script --quiet --return --command "stty cols 80; $*" /dev/null', 'sh']
  const { code, stdout } = await command.run(['backfill'], { wrap, env: { PATH: '/usr/bin:/bin', TERM: 'xterm' } })
  assert.equal(code, 0, stdout)
  assert.match(stdout, /Sending history \[#+-+\] +\d+%.*Sent to/s)
  await assertWhole(sink, command)
})
