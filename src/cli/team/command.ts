// Only the command's definition. The rest is a bundle of its own, so that a status line does not parse it at each run.
import { type Command, InvalidArgumentError } from 'commander'
import { FORMATS, withFormats, withWindow } from '../command-options.ts'
import { inBundle } from '../other-bundle.ts'

const TIMEOUT_SECONDS = { usual: 120, most: 3600 }

const HELP = `
The store:
  On the stack's server, no --url is needed. Elsewhere, a bearer token is read
  from TURNMETER_QUERY_TOKEN or --token-file, and other headers from
  TURNMETER_QUERY_HEADERS, as Name=value,Name=value.

Examples:
  turnmeter team month --url https://prometheus.example.com
  turnmeter team last-month --html team.html
  turnmeter team 2026-06-17 --team payments --by session
  turnmeter team 2026-06 --timezone UTC --invoice 12,345.67 \\
    --roster people.csv --by cost-centre --csv`

function secondsIn(text: string): number {
  if (Number(text) > 0 && Number(text) <= TIMEOUT_SECONDS.most) return Number(text)
  throw new InvalidArgumentError(`Give a number of seconds, up to ${TIMEOUT_SECONDS.most}.`)
}

export function addTeamCommand(root: Command): void {
  const command = withWindow(root.command('team'))
    .description("a whole team's spend and chargeback, from its store")
    .option('--url <url>', "a PromQL store's address (default: the stack on this machine)")
    .option(
      '--by <groups>',
      'one table, by team, user, cost-centre, repository, workflow, model, provider, day, week, month or session. Join several with commas',
    )
    .option('--invoice <dollars>', 'split this bill among the groups, to the cent')
    .option('--roster <file>', "a CSV file of people's addresses, teams and cost centres")
    .option('--provider <name>', 'only this provider, such as anthropic or bedrock')
    .option('--billing <kind>', 'only api, cloud, overage, subscription or unknown')
    .option('--team <name>', 'only this team')
    .option('--user <name>', 'only this person')
    .option('--repository <name>', 'only this repository')
    .option('--title <text>', "the report's heading")
    .option('--token-file <file>', "a file that holds the store's bearer token")
    .option('--stack <folder>', "the stack's deploy folder (default: the one beside this command)")
    .option('--timeout <seconds>', 'how long one query may take', secondsIn, TIMEOUT_SECONDS.usual)
  withFormats(command, 10, FORMATS)
    .addHelpText('after', HELP)
    .action((period, options) => inBundle('team', ({ team }) => team(period, options)))
}
