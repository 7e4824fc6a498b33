// Where a one-shot run's time goes, read from Claude Code's own debug log.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { scoped } from '../harness/scoped.ts'
import { interleaved, median, peer, printTable } from './peers.ts'

/** Each phase ends at the first line that matches. */
const PHASES = {
  'Claude Code boots': /Read hooks\.json/,
  "It parses the mod's source": /hooks worker spawned/,
  'It loads the mod': /@inline loaded/,
  'The session starts, and /turnmeter is registered': /turn 1 start/,
  'The turn': /turn 1 end/,
  'Delivery and exit': undefined,
}

await scoped(async (t) => {
  const peers = await Promise.all(['pass-through mod', 'turnmeter'].map((name) => peer(t, name)))
  const runs = await interleaved(peers, 41, async ({ dev }) => {
    const log = join(dev.root, 'debug.log')
    rmSync(log, { force: true })
    const start = Date.now()
    await dev.ask('go', ['--debug-file', log])
    const end = Date.now()
    const lines = readFileSync(log, 'utf8').split('\n')
    const timeOf = (pattern) => Date.parse(lines.find((line) => pattern.test(line)).slice(0, 24))
    const marks = [start, ...Object.values(PHASES).map((pattern) => (pattern ? timeOf(pattern) : end))]
    return marks.slice(1).map((mark, index) => mark - marks[index])
  })
  const rows = Object.keys(PHASES).map((phase, index) => [
    phase,
    ...runs.map((own) => median(own.map((run) => run[index]))),
  ])
  printTable([['Phase, ms', ...peers.map(({ name }) => name)], ...rows])
})
