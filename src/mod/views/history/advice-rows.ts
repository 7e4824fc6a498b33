import { printable } from '../../../core/format/text.ts'
import type { Session } from '../../session.ts'
import { dim, type Row } from '../rows.ts'
import type { BundledCommand } from './bundled-command.ts'

/** Warnings come before the command's line, and it may say that there is no advice. */
const ADVICE = /^(?:all time|(since \S+)): (.* would save (?:\$|about ).*)$/m

/** The top advice, for the usage pane. The command is asked once each time that the pane is opened. */
export class AdviceRows {
  rows: Row[] = []
  private isAsked = false

  constructor(
    private readonly session: Session,
    private readonly command: BundledCommand,
  ) {}

  /** It may have been followed since. */
  forget(): void {
    this.rows = []
    this.isAsked = false
  }

  /** Answers whether there is something new to draw. */
  async ask(): Promise<boolean> {
    if (this.isAsked || this.session.options.history === false) return false
    this.isAsked = true
    const [, since, advice] = ADVICE.exec(await this.command.run(['advise', '--short'], 0)) ?? []
    if (!advice) return false
    const why = dim(`/turnmeter advise ${since ? `--${since} ` : ''}says why.`)
    this.rows = [{ spans: [['Worth changing', 'bold']] }, { spans: [`${printable(advice)}. `, why] }]
    return true
  }
}
