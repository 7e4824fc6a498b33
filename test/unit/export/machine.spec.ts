import assert from 'node:assert/strict'
import { test } from 'node:test'
import { containerIn } from '../../../src/mod/setup/machine.ts'

const seen = (...lines) =>
  containerIn(`${lines.join('\n')}\n`, '/home/my name/.claude/plugins/data/turnmeter-turnmeter')
const LAYER = 'rw,lowerdir=/l,upperdir=/docker/1/diff'

test('a layer counts only if it holds the data folder', () => {
  assert.equal(seen('/dev/sda1 / ext4 rw 0 0', `overlay /home/my overlay ${LAYER} 0 0`).isContainer, false)
  assert.equal(seen(`overlay / overlay ${LAYER} 0 0`, '/dev/sda3 /home btrfs rw 0 0').isContainer, false)
  assert.equal(seen(`overlay / overlay ${LAYER} 0 0`, 'proc /proc proc rw 0 0').layer, LAYER)
  assert.equal(seen(`overlay /home/my\\040name overlay ${LAYER} 0 0`, '/dev/sda1 / ext4 rw 0 0').layer, LAYER)
})

test('a sandbox with no layer is known by its /etc/hosts', () => {
  assert.equal(seen('none / 9p rw 0 0', 'none /etc/hosts 9p rw 0 0').isContainer, true)
})
