// Makes the docs' example page with "turnmeter team", from a simulated team in a real Prometheus, and photographs it.
// Needs Chromium, and Go for the servers.
//
//   npx tsx test/pictures/team.ts [docs folder]
import { copyFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../scripts/paths.ts'
import { launch, openPage } from '../harness/browser.ts'
import { commandWith } from '../harness/command.ts'
import { FOR_HISTORY_IN_ANY_ORDER, remoteWrite, toSeries } from '../harness/remote-write.ts'
import { scoped } from '../harness/scoped.ts'
import { simulatedTeam } from '../harness/simulated-team.ts'
import { startStack } from '../harness/stack.ts'

const [folder = join(ROOT, 'docs')] = process.argv.slice(2)
const WIDTH = 1200

const browser = await launch()
await scoped(async (t) => {
  const { prometheus } = await startStack(t, FOR_HISTORY_IN_ANY_ORDER)
  await remoteWrite(prometheus.url, toSeries(simulatedTeam(Date.UTC(2026, 5, 1), 30)))
  const command = commandWith(t)
  const args = ['team', '2026-06', '--url', prometheus.url, '--top', '6', '--title', 'A simulated team (made-up data)']
  const view = await openPage(t, browser, command, args, { width: WIDTH })
  mkdirSync(join(folder, 'images'), { recursive: true })
  copyFileSync(join(command.home, 'page.html'), join(folder, 'team-example.html'))
  const { y, height } = await view.card('Repositories').boundingBox()
  const clip = { x: 0, y: 0, width: WIDTH, height: y + height + 12 }
  await view.page.screenshot({ path: join(folder, 'images/team-page.png'), fullPage: true, clip })
})
await browser.close()
