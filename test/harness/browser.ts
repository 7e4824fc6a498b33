// The command's page in Chromium, read as a person would read it.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' })

/** The runs of coloured pixels just above a chart's baseline. Grid lines and labels are grey. */
function barsOn(canvas) {
  const { width, height } = canvas
  const { data } = canvas.getContext('2d').getImageData(0, 0, width, height)
  for (let y = height - 1; y >= 0; y--) {
    const bars = []
    for (let x = 0; x < width; x++) {
      const [red, green, blue, alpha] = data.subarray(4 * (y * width + x))
      if (alpha < 250 || Math.max(red, green, blue) - Math.min(red, green, blue) < 60) continue
      if (bars.at(-1)?.x + bars.at(-1)?.width === x) bars.at(-1).width++
      else bars.push({ x, y: y - 20, width: 1 })
    }
    if (bars.length > 0) return bars
  }
  return []
}

/** Writes a page with `args` and opens it. When the test ends, it must have loaded nothing and logged nothing. */
export async function openPage(t, browser, command, args, { width = 1280, ...options } = {}) {
  const { code, stderr } = await command.run([...args, '--html', 'page.html'])
  assert.equal(code, 0, stderr)
  const url = pathToFileURL(join(command.home, 'page.html')).href
  const page = await browser.newPage({ viewport: { width, height: 800 }, ...options })
  const events = []
  for (const name of ['console', 'pageerror', 'dialog'])
    page.on(name, (event) => events.push(`${name} ${event.text?.() ?? event}`))
  page.on('request', (request) => events.push(request.url()))
  t.after(async () => {
    await page.close()
    assert.deepEqual(new Set(events), new Set([url]))
  })
  await page.goto(url)
  const card = (title) => page.getByRole('region', { name: title, exact: true })

  /** Does something that moves to another address, and waits until the page has followed. */
  async function move(action) {
    await page.evaluate(`moved = false; addEventListener('hashchange', () => (moved = true), { once: true })`)
    await action()
    await page.waitForFunction(() => globalThis.moved)
  }

  return {
    page,
    card,
    move,
    address: () => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1))),
    text: () => page.locator('body').innerText(),
    follow: (name, within = page) => move(() => within.getByRole('link', { name, exact: true }).first().click()),
    choose: (name, label) => move(() => page.locator(`select[name=${name}]`).selectOption({ label })),
    bars: (title) => card(title).locator('canvas').evaluate(barsOn),
    clickBar: (title, { x, y, width }) =>
      move(() =>
        card(title)
          .locator('canvas')
          [options.hasTouch ? 'tap' : 'click']({ position: { x: x + width / 2, y } }),
      ),
    figures: () =>
      page.evaluate(`Object.fromEntries([...document.querySelectorAll('dt')].map((dt) =>
        [dt.innerText, dt.nextSibling.innerText]))`),
    /** Each row that is shown, by its headings, hidden columns included. */
    rows: (title) =>
      card(title)
        .locator('tbody tr:not(.under)')
        .evaluateAll((rows) =>
          rows.map((row) => {
            const headings = row.closest('table').rows[0].cells
            return Object.fromEntries([...row.cells].map((cell, at) => [headings[at].textContent, cell.textContent]))
          }),
        ),
    /** Presses Tab until a link with these words has the focus. */
    async tabTo(words) {
      for (let presses = 0; presses < 200; presses++) {
        await page.keyboard.press('Tab')
        if ((await page.evaluate('document.activeElement.textContent')) === words) return
      }
      assert.fail(`Tab never reached "${words}"`)
    },
    /** What reaches past the window's edge or is scrolled out of its card, and each hidden Cost column. */
    offScreen: () =>
      page.evaluate(`[...document.querySelectorAll('body *')].filter((part) =>
        part.getBoundingClientRect().right > document.documentElement.clientWidth ||
        (part.matches('.table') && part.scrollWidth > part.clientWidth) ||
        (part.matches('th[hidden]') && part.textContent === 'Cost')).map((part) => part.textContent.slice(0, 60))`),
  }
}
