// A backfill of 90 days into an empty stack, for a small history and a large one. Needs GNU time.
import assert from 'node:assert/strict'
import { statSync } from 'node:fs'
import { loadavg } from 'node:os'
import { join } from 'node:path'
import { whole } from '../../src/core/format/numbers.ts'
import { assertSame, settingsFor, storedIn } from '../harness/backfill.ts'
import { commandWith } from '../harness/command.ts'
import { writeCorpus } from '../harness/corpus.ts'
import { eventually } from '../harness/eventually.ts'
import { filesIn } from '../harness/history.ts'
import { scoped } from '../harness/scoped.ts'
import { startStack } from '../harness/stack.ts'
import { GNU_TIME, usageIn } from './gnu-time.ts'
import { printTable, timed } from './peers.ts'

const MEGABYTES = [20, 1000]

const seconds = (ms) => (ms / 1000).toFixed(1)

async function measure(command, ...args) {
  const { code, stdout, stderr } = await command.run(['backfill', '--json', ...args], { wrap: GNU_TIME })
  assert.equal(code, 0, stderr)
  const usage = usageIn(stderr)
  const cost = `${usage.seconds.toFixed(1)}, ${usage.cpuSeconds.toFixed(1)}, ${whole(usage.megabytes)}`
  return { cost, sent: JSON.parse(stdout).sent }
}

async function figuresFor(t, megabytes) {
  const stack = await startStack(t)
  const command = commandWith(t, settingsFor(stack))
  writeCorpus(command.config, megabytes * 1e6)
  const { totals } = await command.json()
  const dry = await measure(command, '--dry-run')
  const first = await measure(command)
  const storedMs = await timed(() => eventually(async () => assertSame(await storedIn(stack), totals), 600_000))
  const second = await measure(command)
  assert.equal(second.sent.points, 0)
  const recordBytes = filesIn(join(command.history, '../backfill')).reduce((sum, path) => sum + statSync(path).size, 0)
  return {
    Requests: whole(totals.requests),
    Points: whole(first.sent.points),
    'Posted, kB': whole(first.sent.bytes / 1000),
    'Its record, kB': whole(recordBytes / 1000),
    'Dry run: wall s, processor s, peak MiB': dry.cost,
    'First run: wall s, processor s, peak MiB': first.cost,
    'Then until the store equals `report`, s': seconds(storedMs),
    'Second run: wall s, processor s, peak MiB': second.cost,
  }
}

const columns = []
for (const megabytes of MEGABYTES) columns.push(await scoped((t) => figuresFor(t, megabytes)))
printTable([
  ['Transcripts', ...MEGABYTES.map((megabytes) => `${whole(megabytes)} MB`)],
  ...Object.keys(columns[0]).map((name) => [name, ...columns.map((figures) => figures[name])]),
])
console.log(`Load average at the end: ${loadavg()[0].toFixed(1)}.`)
