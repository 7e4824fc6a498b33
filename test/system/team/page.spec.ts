// The team's page in Chromium.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { launch, openPage } from '../../harness/browser.ts'
import { commandWith } from '../../harness/command.ts'
import { FOR_HISTORY_IN_ANY_ORDER, remoteWrite, toSeries } from '../../harness/remote-write.ts'
import { startStack } from '../../harness/stack.ts'
import { COMPANY, HOSTILE, PERIOD } from './company.ts'

const columns = (rows, ...headings) => rows.map((row) => headings.map((heading) => row[heading]))

test("the team's page", async (t) => {
  const { queryUrl } = await startStack(t, FOR_HISTORY_IN_ANY_ORDER)
  await remoteWrite(queryUrl, toSeries(COMPANY))
  const [browser, command] = [await launch(), commandWith(t)]
  t.after(() => browser.close())
  const url = queryUrl.replace('//', '//me:secret-word@')
  const open = (t, args, look) => openPage(t, browser, command, ['team', '--url', url, ...PERIOD, ...args], look)

  await t.test('shows the figures, with every name as text, and holds nothing of the store', async (t) => {
    const view = await open(t, ['--title', HOSTILE])
    const { Billed, Subscription, Unpriced, People } = await view.figures()
    assert.deepEqual([Billed, Subscription, Unpriced, People], ['$44.00', '$7.00', '$1.00', '4'])
    assert.deepEqual(columns(await view.rows('Teams'), 'Team', 'Billed').at(-1), [HOSTILE, '$2.00'])
    assert.deepEqual(columns(await view.rows('CI'), 'Repository', 'Workflow').at(-1), [HOSTILE, HOSTILE])
    assert.equal((await view.rows('Costliest sessions'))[0].Command, 'turnmeter session aaaaaaaa')
    assert.ok((await view.page.title()).startsWith(HOSTILE))
    assert.equal(await view.page.locator('img').count(), 0)
    const html = readFileSync(join(command.home, 'page.html'), 'utf8')
    assert.ok(html.includes('ann@example.com') && !html.includes('secret-word') && !html.includes(new URL(url).host))
  })

  await t.test('has a bar for each day with spend, and splits them another way from the keyboard', async (t) => {
    const view = await open(t, [])
    assert.equal((await view.bars('Cost by day')).length, 5)
    await view.tabTo('Billing')
    await view.move(() => view.page.keyboard.press('Enter'))
    assert.match(await view.card('Cost by day').innerText(), /Billed\s+Subscription\s+Unpriced/)
    assert.equal(await view.page.evaluate('document.activeElement.textContent'), 'Billing')
  })

  await t.test("shows all of an invoice's parts, and other tables' rows on request", async (t) => {
    const view = await open(t, ['--invoice', '100', '--top', '2'])
    const parts = columns(await view.rows('The invoice, split'), 'Allocated').flat()
    assert.deepEqual(parts, ['$53.33', '$42.22', '$4.45', '$0.00'])
    assert.equal((await view.rows('Users')).length, 2)
    await view.card('Users').getByRole('button', { name: 'Show more' }).click()
    assert.equal((await view.rows('Users')).length, 5)
  })

  await t.test('fits a phone', async (t) => {
    for (const args of [[], ['--invoice', '100']]) {
      assert.deepEqual(await (await open(t, args, { width: 390 })).offScreen(), [])
    }
  })

  await t.test('of the docs opens, and says that its team is simulated', async () => {
    const page = await browser.newPage()
    await page.setContent(readFileSync(join(ROOT, 'docs/team-example.html'), 'utf8'))
    assert.match(await page.getByRole('heading', { level: 1 }).innerText(), /simulated team \(made-up data\)/)
    assert.equal(await page.locator('canvas').count(), 1)
  })
})
