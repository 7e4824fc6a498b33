// The arguments and options that several commands take.
import { type Command, InvalidArgumentError, Option } from 'commander'

export const TEXT_FORMATS = [
  ['--short', 'one line, for a status line'],
  ['--json', 'JSON with every row'],
  ['--csv', 'CSV with every row'],
] as const
export const FORMATS = [
  ...TEXT_FORMATS,
  ['--html <file>', 'write one page to explore, or - for standard output'],
] as const

const PERIODS = `
Periods:
  today, yesterday
  24h                    the last 24 hours, or any other number
  7d, 2w                 today and the days before it
  week, month            since Monday, since the 1st
  last-week, last-month  the whole of the one before
  2026-06-17, 2026-06    a day, a month, or a year such as 2026
  all                    everything`

function rowCount(text: string): number {
  if (text.toLowerCase() === 'all') return Infinity
  if (/^[1-9]\d*$/.test(text)) return Number(text)
  throw new InvalidArgumentError('Give a whole number above 0, or all.')
}

export function withWindow(command: Command, usual = 'all'): Command {
  return command
    .argument('[period]', `such as today, 24h, 7d, week or 2026-06 (default: ${usual})`)
    .option('--since <date>', 'the first day, or a time such as "2026-06-17 14:00"')
    .option('--until <date>', 'the last day, as YYYY-MM-DD, or the time to stop at')
    .addHelpText('after', PERIODS)
}

export function withCommonOptions(command: Command, top: number): Command {
  return withOutputOptions(command.option('--project <name>', "a project's name or path"), top, FORMATS)
}

export function withOutputOptions(
  command: Command,
  top: number,
  offered: ReadonlyArray<(typeof FORMATS)[number]>,
): Command {
  return withFormats(command, top, offered).option('--no-index', 'neither read nor write the index')
}

export function withFormats(command: Command, top: number, offered: ReadonlyArray<(typeof FORMATS)[number]>): Command {
  command
    .option('--timezone <zone>', 'where days begin, such as Europe/Paris (default: here)')
    .option('--top <rows>', 'rows in each ranked table, or all', rowCount, top)
  const formats = offered.map(([flags, description]) => new Option(flags, description))
  for (const format of formats) {
    command.addOption(format.conflicts(formats.filter((other) => other !== format).map((other) => other.name())))
  }
  return command
}
