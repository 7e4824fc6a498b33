import { createHash } from 'node:crypto'
import { printable } from '../../../core/format/text.ts'
import type { Chart, Page, Table } from '../view.ts'

const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2128; --soft: #59636e; --line: #dfe3e8 }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1318; --card: #181d24; --ink: #e6e9ed; --soft: #9aa4af; --line: #2c333c }
}
body { margin: 0 auto; padding: 24px 16px; max-width: 1200px; background: var(--page); color: var(--ink);
  font: 14px/1.5 system-ui, sans-serif }
h1 { margin: 0 0 16px; font-size: 22px; overflow-wrap: anywhere }
h2 { margin: 0 0 8px; font-size: 15px }
dl, .cards { display: grid; gap: 12px; margin: 0 0 12px }
dl { grid-template-columns: repeat(auto-fit, minmax(min(200px, 45%), 1fr)) }
.cards { grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr)) }
dl div, section { padding: 12px 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--card);
  min-width: 0 }
section { overflow-x: auto }
.wide, section:last-child:nth-child(odd):has(canvas) { grid-column: 1 / -1 }
dt, th, p { color: var(--soft) }
p { margin: 8px 0 0; overflow-wrap: anywhere }
dd { margin: 0; font-size: 19px; font-weight: 600 }
.chart { position: relative; height: 260px }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 4px 8px; text-align: right; white-space: nowrap }
th { font-weight: 500 }
td { border-top: 1px solid var(--line) }
.text { min-width: 8em; text-align: left; white-space: normal; overflow-wrap: anywhere }
`

/** A table with more columns takes a row of the page to itself. */
const NARROW_COLUMNS = 5

function text(words: string): string {
  return printable(words).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

function paragraphs(notes: string[]): string {
  return notes.map((note) => `<p>${text(note)}</p>`).join('')
}

function tableHtml({ title, columns, rows, notes }: Table): string {
  const row = (tag: string, cells: string[]): string => {
    const open = (index: number): string => (columns[index]?.isText ? `<${tag} class="text">` : `<${tag}>`)
    return `<tr>${cells.map((cell, index) => `${open(index)}${text(cell)}</${tag}>`).join('')}</tr>\n`
  }
  const headings = columns.map(({ heading }) => heading)
  return `<section${columns.length > NARROW_COLUMNS ? ' class="wide"' : ''}><h2>${text(title)}</h2>
<table><thead>${row('th', headings)}</thead><tbody>${rows.map((cells) => row('td', cells)).join('')}</tbody></table>
${paragraphs(notes)}</section>`
}

function chartHtml({ title }: Chart): string {
  const canvas = `<canvas role="img" aria-label="${text(title)}"></canvas>`
  return `<section><h2>${text(title)}</h2><div class="chart">${canvas}</div></section>`
}

/** One file that loads nothing, and may run nothing but `script`, the built `draw-charts.ts`. */
export function htmlOf(page: Page, allCharts: Chart[], script: string): string {
  const charts = allCharts.filter(({ labels }) => labels.length > 0)
  const tables = page.tables.filter(({ rows }) => rows.length > 0)
  const digest = createHash('sha256').update(script).digest('base64')
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${digest}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text(page.title)}</title>
<style>${STYLE}</style>
<h1>${text(page.title)}</h1>
<dl>${page.figures.map(([label, value]) => `<div><dt>${text(label)}</dt><dd>${text(value)}</dd></div>`).join('')}</dl>
<div class="cards">${charts.map(chartHtml).join('\n')}</div>
<div class="cards">${tables.map(tableHtml).join('\n')}</div>
${paragraphs(page.notes)}
<script id="charts" type="application/json">${JSON.stringify(charts).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</html>
`
}
