import { Command, InvalidArgumentError, Option } from 'commander'
import { answer, type FormatOptions } from './answer.ts'
import { type QueryOptions, queryFor } from './ask.ts'
import { chooseSession } from './choose.ts'
import { rebuildsView } from './report/rebuilds-view.ts'
import { sessionView } from './report/session-view.ts'
import { GROUPINGS, type Grouping } from './report/usage.ts'
import { usageView } from './report/usage-view.ts'

/** Set when the command is bundled. */
declare const TURNMETER_VERSION: string

type Options = QueryOptions & FormatOptions

const FORMATS = [
  ['--short', 'one line, for a status line'],
  ['--json', 'JSON with every row'],
  ['--csv', 'CSV with every row'],
  ['--html <file>', 'write one page with charts, or - for standard output'],
] as const

const EXAMPLES = `
Examples:
  turnmeter                       everything that Claude Code has kept
  turnmeter 7d --by day           the last seven days, a row each
  turnmeter today --short         one line for a status line
  turnmeter 30d --html page.html  a page with charts
  turnmeter session --project .   why the last session here cost what it did

"turnmeter report --help" lists the options. Transcripts are read from
CLAUDE_CONFIG_DIR, or else from ~/.claude.`

function rowCount(text: string): number {
  if (text === 'all') return Infinity
  if (/^[1-9]\d*$/.test(text)) return Number(text)
  throw new InvalidArgumentError('Give a whole number above 0, or all.')
}

function withWindow(command: Command): Command {
  return command
    .argument('[period]', 'today, a number of days such as 7d or 30d, or all (the default)')
    .option('--since <date>', 'the first day, as YYYY-MM-DD')
    .option('--until <date>', 'the last day, as YYYY-MM-DD')
}

function withCommonOptions(command: Command, top: number): Command {
  command
    .option('--project <name>', "a project's name or path")
    .option('--timezone <zone>', 'where days begin, such as Europe/Paris (default: here)')
    .option('--top <rows>', 'rows in each ranked table, or all', rowCount, top)
  const formats = FORMATS.map(([flags, description]) => new Option(flags, description))
  for (const format of formats) {
    command.addOption(format.conflicts(formats.filter((other) => other !== format).map((other) => other.name())))
  }
  return command.option('--no-index', 'neither read nor write the index')
}

export function program(): Command {
  const root = new Command('turnmeter')
    .description("What Claude Code calls, and what it costs, from this machine's transcripts.")
    .version(TURNMETER_VERSION, '-v, --version')
    .addHelpText('after', EXAMPLES)
    .exitOverride()

  const report = root.command('report', { isDefault: true })
  withWindow(report)
    .description('totals, then models, tools, skills and subagents (the default)')
    .addOption(new Option('--by <group>', 'one table, grouped this way').choices(Object.keys(GROUPINGS)))
  withCommonOptions(report, 10).action(async (period: string | undefined, options: Options & { by?: Grouping }) => {
    const query = await queryFor(period, options)
    await answer(usageView(query, options.by), query.history, options)
  })

  withCommonOptions(withWindow(root.command('rebuilds')), 20)
    .description('prompt-cache rebuilds, with cause, price and remedy')
    .action(async (period: string | undefined, options: Options) => {
      const query = await queryFor(period, options)
      await answer(rebuildsView(query), query.history, options)
    })

  withCommonOptions(root.command('session'), 5)
    .description('why one session cost what it did')
    .argument('[id]', "the start of a session's id", 'last')
    .action(async (id: string, options: Options) => {
      const query = await queryFor(undefined, options)
      const filter = { ...query.filter, sessions: new Set([chooseSession(query, id)]) }
      // A page is made to be passed on, so it quotes no prompt.
      await answer(sessionView({ ...query, filter }, options.html === undefined), query.history, options)
    })

  withWindow(root.command('forget'))
    .description('erase a period or a project from the history')
    .option('--project <name>', "a project's name or path")
    .option('--timezone <zone>', 'where days begin, such as Europe/Paris (default: here)')
    .option('--yes', 'do not ask first')
    .action(async (period, options) => (await import('./forget.ts')).forget(period, options))

  root
    .command('doctor')
    .description('check Claude Code, the mod, its settings and its export')
    .argument('[file]', 'a managed settings file to check before it is rolled out, in place of this machine')
    .option('--json', 'the findings as JSON')
    .action(async (file, options) => (await import('./doctor/doctor.ts')).doctor(file, options))

  return root
}
