// Photographs the command's page over a generated year. Needs Chromium.
//
//   npx tsx test/pictures/page.ts [folder]
import { join } from 'node:path'
import { ROOT } from '../../scripts/paths.ts'
import { launch, openPage } from '../harness/browser.ts'
import { commandWith } from '../harness/command.ts'
import { scoped } from '../harness/scoped.ts'
import { year } from '../harness/year.ts'

const [folder = join(ROOT, 'docs/images')] = process.argv.slice(2)

const browser = await launch()
await scoped(async (t) => {
  const command = commandWith(t, ...year({ sessions: 500, requests: 50 }))
  const view = await openPage(t, browser, command, [], { width: 1200 })
  const photograph = async (name, card) => {
    await view.page.mouse.move(0, 0)
    const { y, height } = await view.card(card).boundingBox()
    const clip = { x: 0, y: 0, width: 1200, height: y + height + 12 }
    await view.page.screenshot({ path: join(folder, name), fullPage: true, clip })
  }
  await photograph('page-overview.png', 'Where the cost went')
  await view.page.emulateMedia({ colorScheme: 'dark' })
  await view.follow('Sessions')
  await view.move(() => view.card('Sessions').locator('tbody a').first().click())
  await photograph('page-session.png', 'Context over time')
})
await browser.close()
