import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { deflateRawSync } from 'node:zlib'
import { printable } from '../../core/format/text.ts'
import { builtFile } from '../folders.ts'
import type { Query } from '../report/query.ts'
import { Totals } from '../report/totals.ts'
import type { Address } from './address.ts'
import { toColumnar } from './columnar.ts'
import type { Blocks } from './contents.ts'
import { gather } from './gather.ts'

/** browser/page.css, set when the command is bundled. */
declare const TURNMETER_PAGE_STYLE: string

function paragraph(words: string): string {
  return `<p class="note">${printable(words).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)}</p>`
}

function blockOf(list: readonly unknown[]): string {
  return deflateRawSync(JSON.stringify(toColumnar(list))).toString('base64')
}

/** The page may load nothing, and may use only its own script and style. */
function policyFor(script: string, style: string): string {
  const digest = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`
  return [
    "default-src 'none'",
    `script-src ${digest(script)}`,
    `style-src ${digest(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ')
}

/** One file with all that `query` selects. It shows `opening` first, and `notes` under everything. */
export function pageHtml(query: Query, opening: Address, notes: readonly string[]): string {
  const { contents, details } = gather(query, opening)
  const blocks: Blocks = { contents: blockOf([contents]), details: details.map(blockOf) }
  return htmlOf('page', JSON.stringify(blocks), new Totals(contents.sums).line(query.label), notes)
}

/** `json` is what the script reads, and has no "<". `summary` stands in the page until the script has drawn the rest. */
export function htmlOf(name: 'page' | 'team-page', json: string, summary: string, notes: readonly string[]): string {
  const script = readFileSync(builtFile(name), 'utf8')
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor(script, TURNMETER_PAGE_STYLE)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Claude Code usage</title>
<style>${TURNMETER_PAGE_STYLE}</style>
<header></header>
<main>${paragraph(summary)}<noscript>${paragraph('The rest of this page needs JavaScript.')}</noscript></main>
<footer>${notes.map(paragraph).join('')}</footer>
<script id="blocks" type="application/json">${json}</script>
<script>${script}</script>
</html>
`
}
