import { printable } from '../../../core/format/text.ts'
import { dim, type Row } from '../rows.ts'
import type { BundledCommand } from './bundled-command.ts'

/** Warnings come before the command's line, and it may say that there is no advice. */
const ADVICE = /^(?:all time|(since \S+)): (.* would save (?:\$|about ).*)$/m

/** The top advice, for the usage pane. The command words it, which keeps that out of the mod. */
export async function adviceRows(command: BundledCommand): Promise<Row[]> {
  const [, since, advice] = ADVICE.exec(await command.run(['advise', '--short'], 0)) ?? []
  const why = dim(`/turnmeter advise ${since ? `--${since} ` : ''}says why.`)
  return advice ? [{ spans: [['Worth changing', 'bold']] }, { spans: [`${printable(advice)}. `, why] }] : []
}
