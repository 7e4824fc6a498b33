import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { commandWith } from '../../harness/command.ts'
import { conversation } from '../../harness/transcript.ts'

const MARKUP = '</script><!--<img src=x onerror=alert(1)>&amp;"'

function marked() {
  const talk = conversation({ cwd: `/home/dev/${MARKUP}` })
  talk.call(MARKUP, {}, { usage: { write: 50_000 } })
  talk.call('Skill', { skill: MARKUP }, { usage: { write: 50_000 } })
  talk.wait(3 * 86_400_000)
  talk.user('again')
  talk.reply({ output: 1000 }, { model: MARKUP })
  return talk
}

/** The share of a canvas in the colours of the first two series. */
function painted(canvas) {
  const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer)
  return pixels.filter((pixel) => pixel === 0xffd28f3f || pixel === 0xff009fe6).length / pixels.length
}

for (const [view, charts] of Object.entries({ report: 4, rebuilds: 1, session: 3 })) {
  test(`the ${view} page draws its charts, loads nothing, fits a phone, and keeps markup as text`, async (t) => {
    const command = commandWith(t, marked())
    assert.equal((await command.run([view, '--project', 'dev', '--html', 'page.html'])).code, 0)
    const url = pathToFileURL(join(command.home, 'page.html')).href
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' })
    t.after(() => browser.close())
    const page = await browser.newPage({ viewport: { width: 390, height: 800 } })
    const events = []
    for (const name of ['console', 'pageerror', 'dialog'])
      page.on(name, (event) => events.push(`${name} ${event.text?.() ?? event}`))
    page.on('request', (request) => events.push(request.url()))
    await page.goto(url)

    const canvases = await page.locator('canvas').all()
    assert.equal(canvases.length, charts)
    for (const canvas of canvases) assert.ok((await canvas.evaluate(painted)) > 0.005)
    assert.ok((await page.locator('body').innerText()).includes(MARKUP.split('/').at(-1)))
    assert.deepEqual([await page.locator('img').count(), await page.locator('script').count()], [0, 2])
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 390)
    assert.deepEqual(events, [url])
  })
}
