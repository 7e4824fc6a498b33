import type { RenderElement } from 'claude-code'
import { drawSpans, type Kit } from './rows.ts'

/** The cells that a frame takes from a pane's width. */
export const FRAME_COLUMNS = 2

/** The row at the foot of every pane. A hotkey takes the first letter of a prompt typed over it, and few start with q. */
export function drawKeys(kit: Kit, close: () => Promise<unknown>, buttons: RenderElement[] = []): RenderElement {
  const hint = drawSpans(kit, [['↑↓', 'suggestion'], ': scroll'], 'end')
  const closer = kit.Button({ hotkey: 'q', label: 'close', onPress: close, plain: true, role: 'dismiss' })
  return kit.Box({ columnGap: 2, flexWrap: 'wrap', children: [...buttons, hint, closer] })
}

/** A pane whose rows scroll above its keys. Claude Code adds a row that counts those out of sight. */
export function drawFrame(kit: Kit, rows: RenderElement[], close: () => Promise<unknown>): RenderElement {
  const body = kit.Box({ flexDirection: 'column', overflowY: 'scroll', children: rows })
  return kit.Box({ flexDirection: 'column', paddingX: 1, mono: true, children: [body, drawKeys(kit, close)] })
}
