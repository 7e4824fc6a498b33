import { printable } from '../../../core/format/text.ts'
import { dim, type Span, type Tone } from '../rows.ts'

/** Claude Code refuses a drawing of over 100,000 characters, markup included. */
export const OUTPUT_LIMITS = { lines: 500, characters: 50_000 }

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLOUR_CODE = /\u001b\[([\d;]*)m/

/** The terminal's codes that start and end bold and dim text. Other colours are dropped. */
const TONES: Record<string, Tone | undefined> = { 0: undefined, 1: 'bold', 2: 'inactive', 22: undefined }

/** What the command printed, in the theme's tones, with nothing left that a terminal would obey. */
export function outputSpans(output: string): Span[] {
  const spans: Span[] = []
  let tone: Tone | undefined
  for (const [index, piece] of output.split(COLOUR_CODE).entries()) {
    if (index % 2 === 1) tone = piece in TONES ? TONES[piece] : tone
    else if (piece) spans.push([piece.split(/\r?\n/).map(printable).join('\n'), tone])
  }
  return spans
}

/** As many whole lines as a pane can take. */
export function paneSpans(output: string): Span[] {
  const lines = output.slice(0, OUTPUT_LIMITS.characters).split('\n', OUTPUT_LIMITS.lines + 1)
  if (lines.length <= OUTPUT_LIMITS.lines && output.length <= OUTPUT_LIMITS.characters) return outputSpans(output)
  return [...outputSpans(lines.slice(0, -1).join('\n')), dim('\nThe rest is too long for a pane. Run it in a shell.')]
}
