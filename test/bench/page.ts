// The page's size, and how long it takes to write, to open and to filter. Needs Chromium, and 2 GB of scratch space.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { whole } from '../../src/core/format/numbers.ts'
import { launch } from '../harness/browser.ts'
import { commandWith } from '../harness/command.ts'
import { scoped } from '../harness/scoped.ts'
import { year } from '../harness/year.ts'
import { median, printTable } from './peers.ts'

const PAINTED = 'new Promise((done) => requestAnimationFrame(() => setTimeout(done)))'

async function millisecondsOf(action) {
  const start = performance.now()
  await action()
  return performance.now() - start
}

const browser = await launch()
const rows = []
for (const sessions of [255, 2550, 25_500]) {
  await scoped(async (t) => {
    const command = commandWith(t)
    for (const talk of year({ sessions, requests: 40 })) command.save(talk)
    const { requests } = (await command.json()).totals
    const file = join(command.home, 'page.html')
    const rounds = []
    for (let round = 0; round < 5; round++) {
      const page = await browser.newPage()
      const painted = (action) => millisecondsOf(() => action().then(() => page.evaluate(PAINTED)))
      rounds.push([
        await millisecondsOf(() => command.run(['--html', file])),
        await painted(() => page.goto(pathToFileURL(file).href)),
        await painted(() => page.locator('select[name=model]').selectOption({ index: 2 })),
      ])
      await page.close()
    }
    const times = rounds[0].map((_, step) => whole(median(rounds.map((round) => round[step]))))
    rows.push([whole(requests), whole(sessions), (statSync(file).size / 1e6).toFixed(1), ...times])
  })
}
await browser.close()
printTable([['Requests', 'Sessions', 'File, MB', 'Write, ms', 'Open, ms', 'Filter, ms'], ...rows])
