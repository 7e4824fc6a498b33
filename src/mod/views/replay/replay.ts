import type { RenderElement, ToolCallResult } from 'claude-code'
import { plural } from '../../../core/format/numbers.ts'
import type { Session } from '../../session.ts'
import type { ViewHost } from '../host.ts'
import type { Kit } from '../rows.ts'
import { Timers } from '../timers.ts'
import { type EditCall, pathOf } from './change.ts'
import { type Edit, EditLog, type Turn } from './edit-log.ts'
import { drawEdit, NO_EDITS } from './pane.ts'
import { recordEdit, stampOf } from './recorder.ts'

const MAX_PROMPT = 200
/** Someone who steps on sooner than this never waits for the whole of a long diff. */
const SETTLE_MS = 250

/** `/replay`: keeps the edits of one conversation, and steps through them. */
export class Replay {
  readonly log: EditLog
  private turn: Turn = { id: '', prompt: '' }
  private isOffered = false
  /** The edit whose diff is drawn in full. */
  private settled: Edit | undefined
  private readonly timers: Timers
  /** Calls whose tool has run, and which have yet to return. */
  private readonly ran = new Set<string | undefined>()
  private queue: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly session: Session,
    private readonly host: ViewHost,
    private readonly changed: () => void,
    edits?: Edit[],
  ) {
    this.log = new EditLog(edits)
    this.timers = new Timers(session)
  }

  /** How many edits the hint offers. */
  get offered(): number {
    return this.isOffered ? this.log.editsOf(this.turn.id).length : 0
  }

  /** Resolves once every call so far is in the log. */
  recorded(): Promise<unknown> {
    return this.queue
  }

  beginTurn(id: string, prompt: string): void {
    this.turn = { id, prompt: prompt.slice(0, MAX_PROMPT).trim().split(/\s+/).join(' ') }
  }

  /**
   * The tool's own answer stands, even if a hook then hides it from the model. Resolves when the file has its
   * stamp, so that what a formatter does next counts as a change.
   */
  toolRan(call: EditCall, result: ToolCallResult): Promise<unknown> {
    const stamping = stampOf(this.session, this.host, pathOf(call))
    this.ran.add(call.tool_use_id)
    this.record(call, result, stamping)
    return stamping
  }

  callEnded(call: EditCall, result: ToolCallResult | undefined): void {
    if (!this.ran.delete(call.tool_use_id)) this.record(call, result)
  }

  /** Answers what to print in place of the pane. It opens once the band has dropped its offer, and `ready` is done. */
  async open(args: string, ready?: Promise<unknown>): Promise<string | undefined> {
    const { length } = this.log.turns
    if (length === 0) return NO_EDITS
    if (!/^\d*$/.test(args) || !this.log.toTurn(Number(args || 1))) {
      return `${plural(length, 'turn')} can be replayed. Use /replay for the last, /replay 2 for the one before, and so on.`
    }
    this.isOffered = false
    this.settled = undefined
    await Promise.all([this.host.redraw('band').catch(this.session.fault), ready])
    await this.host.open('replay', true)
    await this.show()
    return undefined
  }

  async draw(kit: Kit, rows: number): Promise<RenderElement> {
    const edit = this.log.current
    const stamp = edit?.stamp && (await stampOf(this.session, this.host, edit.path))
    if (edit !== this.log.current) return this.draw(kit, rows)
    const isFresh = edit !== this.settled
    this.timers.cancel('settle')
    if (isFresh && edit?.diff.opening) {
      this.timers.once('settle', SETTLE_MS, () => {
        this.settled = edit
        return this.host.redraw('replay')
      })
    }
    return drawEdit(
      kit,
      this.log,
      { stamp, isFresh, rows },
      {
        move: (go) => {
          go(this.log)
          return this.show()
        },
        close: () => this.host.close('replay'),
      },
    )
  }

  private show(): Promise<unknown> {
    return Promise.all([this.host.redraw('replay'), this.host.scrollToTop('replay')]).catch(this.session.fault)
  }

  private record(call: EditCall, result: ToolCallResult | undefined, stamping?: Promise<string | undefined>): void {
    const recording = recordEdit(this.session, this.host, this.turn, call, result, stamping).catch(this.session.fault)
    this.queue = this.queue
      .then(async () => {
        const edit = await recording
        if (!edit) return
        this.log.add(edit)
        this.isOffered = true
        this.changed()
      })
      .catch(this.session.fault)
  }
}
