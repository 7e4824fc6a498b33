// A disk or a clock that is wrong breaks no session, costs no colleague's data, and is reported.

import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { machine } from '../../harness/claude.ts'
import { shiftedClock } from '../../harness/clock.ts'
import { eventually } from '../../harness/eventually.ts'
import { dataFolder, spooled } from '../../harness/exporting.ts'
import { team } from '../../harness/team.ts'
import { openTerminal } from '../../harness/terminal.ts'

/** Runs Claude Code with a small file system of its own over the mod's data folder. */
function onDisk(dev, mountOptions, then = 'true') {
  mkdirSync(dataFolder(dev), { recursive: true })
  const script = `mount -t tmpfs -o ${mountOptions} tmpfs "$0" && { ${then}; exec "$@"; }`
  return { wrap: ['unshare', '--mount', 'sh', '-c', script, dataFolder(dev)] }
}

/** No real disk here stalls or refuses as Windows does, so a mod above turnmeter does it to the host's file calls. */
function withFiles(dev, events, behaviour) {
  const source = `const hook = async ($, e, next) => { if (next.origin.plugin === 'turnmeter') { ${behaviour} } return next(e) }
    export function register(on) { ${events.map((event) => `on('${event}', hook);`).join(' ')} }`
  return { plugins: [dev.mod('disk', source), ROOT] }
}

const FAULTS = {
  'a full disk': [(dev) => onDisk(dev, 'size=4k', 'head -c 4096 /dev/zero > "$0/ballast"'), /ENOSPC/],
  'a read-only disk': [(dev) => onDisk(dev, 'ro'), /EROFS/],
  'a stalled disk': [(dev) => withFiles(dev, ['fs.*'], 'await $.clock.sleep(3_600_000)'), /not answering/],
  'a refused rename and remove': [
    (dev) => withFiles(dev, ['fs.rename', 'fs.remove'], "return { deny: 'EPERM' }"),
    /EPERM/,
  ],
  'a clock an hour ahead': [() => ({ env: shiftedClock('+1h') }), /60 minutes ahead of/],
  'a clock an hour behind': [() => ({ env: shiftedClock('-1h') }), /60 minutes behind/],
}

for (const [name, [arrange, report]] of Object.entries(FAULTS)) {
  test(name, async (t) => {
    const { stack, dev, options, isExact } = await team(t)
    const colleague = await machine(t, { api: dev.api, options })
    const run = arrange(dev)
    const [result] = await Promise.all([dev.ask('one-shot', [], run), colleague.ask('meanwhile')])
    assert.equal(result.result, 'ok')
    await isExact()

    const terminal = await openTerminal(dev, { ...run, columns: 200 })
    await terminal.say('interactive')
    await terminal.sees(/● ok/)
    await terminal.sees(report)
    await isExact()
    const [lately] = await stack.query('sum(sum_over_time(turnmeter_requests[6m]))', Date.now() + 60_000)
    assert.equal(lately.value, dev.api.billed.length, 'all at the true time')
    await terminal.say('/turnmeter status')
    await terminal.sees(new RegExp(`(Disk|Clock)\\W.*${report.source}`))
  })
}

test('a batch stamped in the future while offline waits for its time, and holds up nothing', async (t) => {
  const { stack, dev } = await team(t)
  await stack.collector.kill()
  await dev.ask('offline', [], { env: shiftedClock('+1h') })
  await stack.collector.start()
  await dev.converse().say('with the clock set right')
  await eventually(async () => assert.equal(await stack.total('input'), dev.api.billed[1].input))
  await eventually(() => assert.equal(spooled(dev).length, 1))
})
