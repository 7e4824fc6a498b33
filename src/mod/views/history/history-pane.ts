import type { RenderElement } from 'claude-code'
import { printable } from '../../../core/format/text.ts'
import type { Session } from '../../session.ts'
import { drawFrame, FRAME_COLUMNS } from '../frame.ts'
import type { ViewHost } from '../host.ts'
import { dim, drawSpans, type Kit, textOf } from '../rows.ts'
import { Timers } from '../timers.ts'
import { shellOnlyWord, withSession, wordsOf } from './arguments.ts'
import type { BundledCommand } from './bundled-command.ts'
import { outputSpans, paneSpans } from './output.ts'

/** The command's arguments, and once it has run, what it printed and for which width. */
type Question = { args: readonly string[]; output?: string; columns?: number }

/** A pane's width changes as it opens, and many times while a window is dragged. */
const SETTLE_MS = 50
const TEXT_COLUMNS = 100
const READING = 'Reading your history… The first time can take a while. It goes on if you close this.'

/** `/turnmeter 7d` and its like: what the bundled command prints. */
export class HistoryPane {
  private question: Question | undefined
  private isRunning = false
  private readonly timers: Timers

  constructor(
    private readonly session: Session,
    private readonly host: ViewHost,
    private readonly command: BundledCommand,
  ) {
    this.timers = new Timers(session)
  }

  /** Answers what to print, if it opens no pane. */
  async open(typed: string, isWatched: boolean): Promise<string | undefined> {
    const words = wordsOf(typed)
    const refused = shellOnlyWord(words)
    if (refused) return `"${refused}" does more than show history. Run it in a shell: turnmeter ${printable(typed)}`
    const args = withSession(words, await this.session.host.sessionId())
    this.question = { args }
    if (isWatched && (await this.host.open('history', true))) {
      this.host.redraw('history').catch(this.session.fault)
      return undefined
    }
    return textOf(...outputSpans(await this.command.run(args, TEXT_COLUMNS)))
  }

  /** Only a drawing knows the pane's width, so it starts the run. One runs at a time, and its end draws again. */
  draw(kit: Kit, columns: number): RenderElement {
    const { question } = this
    this.timers.cancel('run')
    if (question && question.columns !== columns && !this.isRunning) {
      this.timers.once('run', SETTLE_MS, async () => {
        this.isRunning = true
        question.output = await this.command.run(question.args, columns - FRAME_COLUMNS)
        question.columns = columns
        this.isRunning = false
        await this.host.redraw('history')
      })
    }
    const waiting = dim(question ? READING : 'turnmeter was reloaded. Ask again.')
    const body = drawSpans(kit, question?.output ? paneSpans(question.output) : [waiting], 'wrap')
    return drawFrame(kit, [body], () => this.host.close('history'))
  }
}
