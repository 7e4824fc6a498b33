import { Command, InvalidArgumentError, Option, type ParseOptionsResult } from 'commander'
import { answer, type FormatOptions, saveHtml } from './answer.ts'
import { type QueryOptions, queryFor } from './ask.ts'
import { addBackfill } from './backfill/command.ts'
import { TEXT_FORMATS, withCommonOptions, withOutputOptions, withWindow } from './command-options.ts'
import { inBundle } from './other-bundle.ts'
import { sessionLabel } from './report/columns.ts'
import { GROUPINGS, type Grouping } from './report/groups.ts'
import { usageView } from './report/usage-view.ts'
import { addTeamCommand } from './team/command.ts'

/** Set when the command is bundled. */
declare const TURNMETER_VERSION: string

type Options = QueryOptions & FormatOptions

/** The commands that ccusage's users know. Each is a report grouped one way. */
const CALENDAR_COMMANDS = { daily: 'day', weekly: 'week', monthly: 'month' } as const

const OTHER_SPELLINGS = { ...CALENDAR_COMMANDS, branches: 'branch', 'pull-request': 'pr' } as const

const EXAMPLES = `
Examples:
  turnmeter                       all time
  turnmeter yesterday             also 24h, 7d, week, month, 2026-06
  turnmeter daily 7d              the last seven days, each by model
  turnmeter month --by pr         what each pull request cost this month
  turnmeter advise 30d            which setting would save how much
  turnmeter today --short         one line for a status line
  turnmeter limits                where a plan's quota went, and when it is full
  turnmeter team last-month       a whole team's spend, from its store
  turnmeter 30d --html page.html  a page to explore, with charts
  turnmeter session --project .   why the last session here cost what it did
  turnmeter session login bug     the same for the session with that title

"turnmeter report --help" lists the options. Transcripts are read from
CLAUDE_CONFIG_DIR, or else from ~/.claude, ~/.config/claude and the desktop app.`

function groupingIn(text: string): Grouping {
  const word = text.trim().toLowerCase()
  const grouping =
    GROUPINGS.find((name) => word === name || word === `${name}s`) ??
    Object.entries(OTHER_SPELLINGS).find(([spelling]) => spelling === word)?.[1]
  if (grouping) return grouping
  throw new InvalidArgumentError(`Give one of ${GROUPINGS.join(', ')}.`)
}

/** Takes the name of a command or an option in any case. */
class AnyCaseCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    const commands = this.commands.flatMap((command) => [command.name(), ...command.aliases()])
    const flags = ['--help', ...[this, ...this.commands].flatMap(({ options }) => options.map(({ long }) => long))]
    const known = (name: string, index: number): string => {
      const lower = name.toLowerCase()
      return flags.includes(lower) || (index === 0 && commands.includes(lower)) ? lower : name
    }
    return super.parseOptions(args.map((arg, index) => arg.replace(/^[^=]+/, (name) => known(name, index))))
  }
}

async function report(period: string | undefined, by: Grouping | undefined, options: Options): Promise<void> {
  const query = await queryFor(period, options)
  if (options.html !== undefined)
    return saveHtml(query, { tab: by === 'session' ? 'sessions' : 'overview' }, options.html)
  await answer(usageView(query, by), query.history, options)
}

async function session(words: string[], options: Options): Promise<void> {
  const isStatusLine = options.short && words.length === 0
  const current = isStatusLine ? await (await import('./status-line.ts')).sessionOnInput() : undefined
  const query = await queryFor(undefined, options)
  const { chooseSession, inSession } = await import('./choose-session.ts')
  const chosen = current === undefined ? chooseSession(query, words.join(' ') || 'last') : { session: current }
  const own = inSession(query, chosen.session)
  if (options.html !== undefined) return saveHtml(own, { tab: 'sessions', session: chosen.session }, options.html)
  // One line needs only the sums, and a status line's session may have made no request yet.
  const view = options.short
    ? usageView({ ...own, label: sessionLabel(chosen.session) }, undefined)
    : (await import('./report/session-view.ts')).sessionView(own, chosen.agentId)
  await answer(view, query.history, options)
}

export function program(): Command {
  const root = new AnyCaseCommand('turnmeter')
    .description("What Claude Code calls, and what it costs, from this machine's transcripts and history.")
    .version(TURNMETER_VERSION, '-v, --version')
    .addHelpText('after', EXAMPLES)
    .exitOverride()

  const reportCommand = withWindow(root.command('report', { isDefault: true }))
    .description('where the cost went, then models, tools, skills and subagents (the default)')
    .option('--by <group>', `one table, by ${GROUPINGS.join(', ')}`, groupingIn)
  withCommonOptions(reportCommand, 10).action((period: string | undefined, options: Options & { by?: Grouping }) =>
    report(period, options.by, options),
  )

  for (const [name, by] of Object.entries(CALENDAR_COMMANDS)) {
    withCommonOptions(withWindow(root.command(name)), 10)
      .description(`the same as report --by ${by}`)
      .action((period: string | undefined, options: Options) => report(period, by, options))
  }

  withCommonOptions(withWindow(root.command('rebuilds')), 20)
    .description('prompt-cache rebuilds, with cause, price and remedy')
    .action(async (period: string | undefined, options: Options) => {
      const query = await queryFor(period, options)
      if (options.html !== undefined) return saveHtml(query, { tab: 'rebuilds' }, options.html)
      const { rebuildsView } = await import('./report/rebuilds-view.ts')
      await answer(rebuildsView(query), query.history, options)
    })

  withOutputOptions(withWindow(root.command('limits').alias('blocks'), 'now'), 5, TEXT_FORMATS)
    .description("where a plan's windows went and when they are full, or else five-hour blocks in dollars")
    .action(async (period: string | undefined, options: Options) => {
      const query = await queryFor(period, options)
      const isNow = [period, options.since, options.until].every((given) => given === undefined)
      const { limitsView } = await import('./limits/limits-view.ts')
      await answer(limitsView(query, isNow, Date.now()), query.history, options)
    })

  withCommonOptions(root.command('session'), 5)
    .description('why one session cost what it did')
    .argument('[id...]', "the start of a session's or a subagent's id, or words of a title (default: last)")
    .addHelpText('after', "\nWith --short and no id, a status line's JSON on standard input names the session.")
    .action(session)

  withCommonOptions(withWindow(root.command('advise')), 10)
    .description('which setting would save how much')
    .addOption(
      new Option('--apply', 'show the advised change, ask, and write it').conflicts(['undo', 'short', 'json', 'csv']),
    )
    .option('--undo', 'take the last --apply back')
    .option('--yes', 'do not ask first')
    .action(async (period, options) => (await import('./advise/advise.ts')).advise(period, options))

  addTeamCommand(root)
  addBackfill(root)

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
    .action((file, options) => inBundle('sending', ({ doctor }) => doctor(file, options)))

  return root
}
