import type { Elements, RenderElement, ThemeKey } from 'claude-code'

/** The elements that every surface has. */
export type Kit = Pick<Elements['terminal'], 'Box' | 'Text' | 'Button' | 'Code'>

/** Colours are the theme's, so that they read on a dark and on a light one. */
export type Tone = ThemeKey | 'bold'

export type Span = string | readonly [text: string, tone: Tone | undefined]

/** `name` is a first column of `width` cells. The host lays it out, since only it knows how wide a character is. */
export type Row = { name?: Span; width?: number; spans: readonly Span[] }

export const dim = (text: string): Span => [text, 'inactive']

export const textOf = (...spans: readonly Span[]): string =>
  spans.map((span) => (typeof span === 'string' ? span : span[0])).join('')

export function rowText({ name = '', width = 0, spans }: Row): string {
  return (textOf(name).padEnd(width) + textOf(...spans)).trimEnd()
}

export function drawSpans({ Text }: Kit, spans: readonly Span[], wrap: 'wrap' | 'end' | 'middle'): RenderElement {
  const children = spans.map((span) => {
    if (typeof span === 'string' || !span[1]) return textOf(span)
    return Text({ ...(span[1] === 'bold' ? { weight: 'bold' } : { color: span[1] }), children: span[0] })
  })
  return Text({ wrap, children })
}

export function drawRow(kit: Kit, { name, width = 0, spans }: Row): RenderElement {
  const rest = drawSpans(kit, spans, 'wrap')
  if (name === undefined) return rest
  return kit.Box({ children: [kit.Box({ width, flexShrink: 0, children: drawSpans(kit, [name], 'middle') }), rest] })
}

const BLOCKS = ' ▁▂▃▄▅▆▇█'

/** One cell of a bar, `eighths` high. */
export function block(eighths: number): string {
  return BLOCKS.charAt(Math.max(0, Math.min(8, Math.ceil(eighths))))
}
