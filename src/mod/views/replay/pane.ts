import type { RenderElement } from 'claude-code'
import { whole } from '../../../core/format/numbers.ts'
import { printable } from '../../../core/format/text.ts'
import { drawKeys } from '../frame.ts'
import { dim, drawSpans, type Kit, type Span, type Tone } from '../rows.ts'
import type { Edit, EditLog } from './edit-log.ts'
import { ABSENT } from './recorder.ts'

export const NO_EDITS = 'No edits to replay: nothing has been edited since this conversation was opened.'

export type Controls = { move(go: (history: EditLog) => void): Promise<unknown>; close(): Promise<unknown> }

/** In a shorter pane the heading scrolls with the diff, or it would leave the diff no room. */
const PINNED_FROM_ROWS = 16

const TONES: Record<Edit['status'], Tone> = { applied: 'success', denied: 'warning', failed: 'error' }

function since({ stamp }: Edit, isSuperseded: boolean, stampNow: string | undefined): Span {
  if (!stamp || !stampNow) return dim('file not checked')
  if (stampNow === ABSENT) return stamp === ABSENT ? dim('no such file') : ['file deleted since', 'warning']
  if (isSuperseded) return ['file changed by a later edit', 'warning']
  return stampNow === stamp ? dim('file unchanged since') : ['file changed since', 'warning']
}

function buttons(kit: Kit, { move, close }: Controls): RenderElement {
  const keys: Array<[hotkey: string, label: string, onPress: () => Promise<unknown>]> = [
    ['n', 'next', () => move((history) => history.step(1))],
    ['p', 'previous', () => move((history) => history.step(-1))],
    ['[', 'earlier turn', () => move((history) => history.stepTurn(-1))],
    [']', 'later', () => move((history) => history.stepTurn(1))],
    ['c', 'back', close],
  ]
  const all = keys.map(([hotkey, label, onPress]) => kit.Button({ hotkey, label, onPress, plain: true }))
  // The row names the closing key that all panes share, so c works unseen.
  return drawKeys(kit, close, [...all.slice(0, -1), kit.Box({ display: 'none', children: all.at(-1) })])
}

type Moment = {
  /** The stamp that the file has now. */
  stamp: string | undefined
  /** Whether the edit has only just come on show. */
  isFresh: boolean
  /** The pane's height. */
  rows: number
}

export function drawEdit(kit: Kit, history: EditLog, moment: Moment, controls: Controls): RenderElement {
  const { stamp, isFresh, rows } = moment
  const { current: edit, turns } = history
  if (!edit) return kit.Text({ children: NO_EDITS })
  const source = (isFresh && edit.diff.opening) || edit.diff.source
  const { added, removed = 0, notes } = edit.diff
  const edits = history.editsOf(edit.turn.id)
  const place = `Edit ${edits.indexOf(edit) + 1} of ${edits.length}`
  const turn = ` · turn ${turns.indexOf(edit.turn.id) + 1} of ${turns.length}`
  const counts: Span[] =
    added === undefined ? [] : [[`+${whole(added)} `, 'success'], [`-${whole(removed)}`, 'error'], dim(' · ')]
  const facts: Span[] = [
    [edit.status, TONES[edit.status]],
    printable(` · ${edit.tool} by ${edit.agent} · `),
    ...counts,
    since(edit, history.isSuperseded, stamp),
  ]
  const remarks = printable([edit.reason, ...notes].filter(Boolean).join(' '))
  const diff = source && kit.Code({ source, format: 'diff', path: printable(edit.name) })
  const heading = [
    drawSpans(kit, [[place, 'bold'], turn, dim(edit.turn.prompt && ` · ${printable(edit.turn.prompt)}`)], 'end'),
    drawSpans(kit, [[printable(edit.name) || '(no path)', 'bold']], 'middle'),
    drawSpans(kit, facts, 'wrap'),
    remarks !== '' && drawSpans(kit, [dim(remarks)], 'wrap'),
    kit.Text({ children: ' ' }),
  ]
  const [pinned, scrolled] = rows < PINNED_FROM_ROWS ? [[], heading] : [heading, []]
  const body = kit.Box({ flexDirection: 'column', overflowY: 'scroll', children: [...scrolled, diff || ' '] })
  return kit.Box({ flexDirection: 'column', children: [...pinned, body, buttons(kit, controls)] })
}
