import { duration, plural } from '../core/format/numbers.ts'
import { printable } from '../core/format/text.ts'
import { clockGap } from './delivery/collector-client.ts'
import type { Exporter } from './exporter.ts'
import { within } from './ports.ts'
import { otherSpools } from './spool/backlog.ts'
import type { Backlog } from './spool/spool.ts'

export type StatusRow = readonly [label: string, text: string]

const LISTING_WAIT_MS = 4000

function waiting({ batches, oldest }: Backlog, now: number): string {
  return oldest === undefined
    ? 'none'
    : `${plural(batches, 'batch', 'batches')}, the oldest ${duration(now - oldest)} old`
}

async function backlogRows({ setup, spool, client }: Exporter): Promise<StatusRow[]> {
  const rows: StatusRow[] = [['Backlog', waiting(await spool.backlog(), client.now())]]
  for (const other of await otherSpools(setup.files, setup.dataFolder, spool)) {
    const backlog = await other.spool.backlog()
    if (backlog.batches === 0) continue
    const url = other.health.url ?? 'an earlier destination'
    rows.push([
      'Kept',
      `${waiting(backlog, client.now())}, for ${url}. If that was a slip, /turnmeter adopt sends them here.`,
    ])
  }
  return rows
}

/** What `/turnmeter status` says of a destination. Headers appear by name only. */
export async function exportStatus(exporter: Exporter): Promise<StatusRow[]> {
  const { clock, destination, dataFolder } = exporter.setup
  const { url, lastSuccessAt, lastProblem, failingSince, skewMs } = exporter.client.health
  const ago = (at: number): string => `${duration(clock.now() - at)} ago`
  const backlog = await within(clock, LISTING_WAIT_MS, backlogRows(exporter)).catch(() => undefined)
  const headers = Object.keys(destination.headers).join(', ')
  const dropped = [...exporter.drops.total].map(([reason, batches]) => `${batches} ${reason}`).join(', ')
  const about = Object.entries(await exporter.resource()).map(([name, value]) => `${name}=${value}`)
  const unsaved = plural(exporter.sender.held.unsaved, 'batch', 'batches')
  const rows: Array<readonly [string, string | false | 0 | undefined]> = [
    ['Destination', `${url} (${destination.urlSetting.replace('The ', 'the ')})`],
    ['Headers', headers && `${headers} (values hidden)`],
    ['Last success', lastSuccessAt === undefined ? 'never' : ago(lastSuccessAt)],
    ['Failing since', failingSince && ago(failingSince)],
    ['Last error', lastProblem && `${lastProblem.error}, ${ago(lastProblem.at)}`],
    ['Fix', lastProblem?.fix],
    ...(backlog ?? [['Backlog', 'the spool cannot be read'] as const]),
    ['Dropped', dropped && `${dropped} (batches, in this session)`],
    [
      'Disk',
      exporter.diskFault &&
        `${exporter.diskFault}; ${unsaved} only in memory. Check the space and rights of ${dataFolder}.`,
    ],
    ['Clock', skewMs && `${clockGap(skewMs)}. Exported times are corrected; set the clock.`],
    ['Sent about you', about.join(', ')],
  ]
  return rows.flatMap(([label, text]) => (text ? [[label, printable(text)] as const] : []))
}
