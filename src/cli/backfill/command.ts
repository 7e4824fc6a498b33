import type { Command } from 'commander'
import { withWindow } from '../command-options.ts'
import { inBundle } from '../other-bundle.ts'
import type { WindowOptions } from '../window.ts'

export type BackfillOptions = WindowOptions & {
  timezone?: string
  dryRun?: boolean
  json?: boolean
  again?: boolean
  newStore?: boolean
  includeUnsure?: boolean
  headersFile?: string
}

export function addBackfill(root: Command): void {
  withWindow(root.command('backfill'))
    .description("send this machine's history to the mod's destination, less what it has had")
    .option('--dry-run', 'say what would be sent, where and under which names; send and write nothing')
    .option('--json', 'the outcome as JSON')
    .option('--timezone <zone>', 'where days begin, such as Europe/Paris (default: here)')
    .option('--again', 'repeat what earlier backfills sent, point for point, for a store that lost or refused it')
    .option('--new-store', 'the addresses that this machine sent to before lead to other stores')
    .option('--include-unsure', 'also send what may have been sent before, which then counts twice')
    .option('--headers-file <file>', 'holds the headers option, where Claude Code keeps that in a keychain')
    .action((period, options) => inBundle('sending', ({ backfill }) => backfill(period, options)))
}
