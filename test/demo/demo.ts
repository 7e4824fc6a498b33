// The real Claude Code plays a scripted conversation, and this prints what was billed beside what was exported.
//
//   npm run demo
//   npm run demo -- http://127.0.0.1:4318 "Authorization=Bearer TOKEN"
import { CAUSES } from '../../src/core/cache/causes.ts'
import { dollars, whole } from '../../src/core/format/numbers.ts'
import { machine } from '../harness/claude.ts'
import { billedBy, busyDay, modelAndType, TOKEN_METRICS } from '../harness/conversation.ts'
import { spooled, status } from '../harness/exporting.ts'
import { scoped } from '../harness/scoped.ts'
import { startSink } from '../harness/sink.ts'

const [endpoint, headers = ''] = process.argv.slice(2)
const LABELS = {
  requests: 'requests',
  input: 'input',
  output: 'output',
  cacheRead: 'cache read',
  cacheCreation: 'cache write',
}

function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)))
  const pad = (cell, column) => (column < 2 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]))
  for (const row of rows) console.log(row.map(pad).join('   '))
}

/** With no sink, the last column is left out. Answers whether every row matches. */
function compare(api, result, sink) {
  const metrics = ['requests', ...Object.keys(TOKEN_METRICS)]
  const rows = Object.keys(billedBy(api, 'requests', modelAndType)).flatMap((group) =>
    metrics.map((metric, index) => [
      index === 0 ? group : '',
      LABELS[metric],
      whole(billedBy(api, metric, modelAndType)[group] ?? 0),
      whole(sink?.total(metric, 'model', 'agent.type')[group] ?? 0),
    ]),
  )
  rows.push([
    "Claude Code's ledger",
    'cost',
    `$${result.total_cost_usd.toFixed(6)}`,
    `$${sink?.total('cost').toFixed(6)}`,
  ])
  printTable([['Model and agent', '', 'Billed', 'Exported'], ...rows].map((row) => row.slice(0, sink ? 4 : 3)))
  return rows.every(([, , billed, exported]) => billed === exported)
}

await scoped(async (t) => {
  const sink = endpoint ? undefined : await startSink(t)
  const options = { endpoint: endpoint ?? sink.url, headers, user: 'demo', team: 'demo' }
  // Only a collector elsewhere needs the way that this machine reaches the network.
  const { HTTPS_PROXY, NODE_EXTRA_CA_CERTS } = endpoint ? process.env : {}
  const dev = await machine(t, {
    script: busyDay,
    options,
    env: { HTTPS_PROXY, NODE_EXTRA_CA_CERTS, NO_PROXY: '127.0.0.1,localhost' },
  })
  console.log('Claude Code runs a tool, asks the advisor, starts three subagents and loses its cache.\n')
  const result = await dev.ask('Tidy up the build.')
  const isEqual = compare(dev.api, result, sink)

  if (sink) {
    console.log(`\nOf that cost, the advisor's is ${dollars(sink.total('cost', 'source').advisor)}.`)
    for (const [cause, tokens] of Object.entries(sink.total('rebuiltTokens', 'cause'))) {
      const price = dollars(sink.total('rebuildCost', 'cause')[cause])
      console.log(`Cache rebuilt: ${whole(tokens)} tokens, ${price} over a hit, ${CAUSES[cause].label}.`)
    }
    console.log(isEqual ? '\nEverything billed was exported.' : '\nThe export differs from the bill.')
    process.exitCode = isEqual ? 0 : 1
    return
  }
  const report = await status(dev)
  const isDelivered = spooled(dev).length === 0 && /Last success\W+\d/.test(report)
  console.log(isDelivered ? '\nThe collector accepted it all, as user "demo".' : `\nNot delivered.\n${report}`)
  process.exitCode = isDelivered ? 0 : 1
})
