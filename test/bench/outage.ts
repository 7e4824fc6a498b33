// The share of tokens that arrives after an outage, and what a hung collector adds to a one-shot run.
import { scoped } from '../harness/scoped.ts'
import { interleaved, median, peer, printTable, timed } from './peers.ts'

const RUNS = 11
const script = () => ({ usage: { input: 9, output: 200, read: 50_000, write: 800 } })

await scoped(async (t) => {
  const peers = await Promise.all(['built-in exporter', 'turnmeter'].map((name) => peer(t, name, { script })))
  const phase = (mode) => {
    for (const { collector } of peers) collector.mode = mode
    return interleaved(peers, RUNS, ({ dev }) => timed(() => dev.ask('go')))
  }
  const up = await phase('up')
  const hung = await phase('hung')
  await phase('down')
  await new Promise((resolve) => setTimeout(resolve, 1000))
  await phase('up')

  const rows = peers.map(({ name, dev, collector }, index) => {
    const billed = dev.api.billed.reduce((sum, bill) => sum + bill.input + bill.output + bill.read + bill.write, 0)
    const added = (ms) => (ms - median(up[index])).toFixed(0)
    return [
      name,
      `${((100 * collector.tokens()) / billed).toFixed(1)}%`,
      added(median(hung[index])),
      added(hung[index][0]),
    ]
  })
  printTable([['', 'Tokens delivered', 'Hung collector, median ms added', 'First hung run, ms added'], ...rows])
})
