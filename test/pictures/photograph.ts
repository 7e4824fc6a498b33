// Turns a tmux capture, colours included, into a PNG.
import Anser from 'anser'
import { chromium } from 'playwright-core'

const THEMES = { dark: { ink: '#e6e6e6', paper: '#16181d' }, light: { ink: '#1f2328', paper: '#ffffff' } }

/** A terminal gives every character its cell, which a browser's fallback fonts do not. */
const inCells = (html) => html.replace(/[^ -~\n]/gu, '<i>$&</i>')

export async function photograph(capture, theme, path) {
  const { ink, paper } = THEMES[theme]
  const withoutLinks = capture.replace(/\p{Cc}\]8;.*?\p{Cc}\\/gu, '')
  const html = inCells(Anser.ansiToHtml(Anser.escapeForHtml(withoutLinks.trimEnd())))
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' })
  try {
    const page = await browser.newPage({ deviceScaleFactor: 1.5 })
    await page.setContent(`<style>
      body { color: ${ink}; background: ${paper} }
      pre { display: inline-block; margin: 0; padding: 16px;
        font: 15px/18px "DejaVu Sans Mono", monospace; text-rendering: geometricPrecision }
      i { display: inline-block; width: 1ch; font-style: inherit }
    </style><pre>${html}</pre>`)
    await page.locator('pre').screenshot({ path })
  } finally {
    await browser.close()
  }
}
