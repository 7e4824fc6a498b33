// What a run did, or would do, as a page and as JSON.
import { dollars, plural, whole } from '../../core/format/numbers.ts'
import { BACKFILL_DAYS } from '../../export/limits.ts'
import { type Amounts, plus } from '../../export/session-note.ts'
import { AutoMap } from '../auto-map.ts'
import { rounded } from '../report/spend.ts'
import { type Page, tableOf } from '../report/view.ts'
import { NOTHING, USD } from './items.ts'
import type { KeptBatch } from './ledger.ts'
import { amountsIn, type Share } from './shares.ts'

const UNSURE = 'If you know that it was not, add --include-unsure.'

/** Why a part of the period was not sent, and what can be done about it. */
const REASONS = {
  live: ['sent by the mod'],
  running: ['sent by the mod, in a session that is running, or was killed or reloaded'],
  backfilled: ['sent by an earlier backfill'],
  elsewhere: [
    'sent to another address',
    'Another address may lead to the same store. If this is a different store, add --new-store.',
  ],
  released: ['may have been sent by an earlier turnmeter', `Release 0.1.0 kept no record of what it sent. ${UNSURE}`],
  lost: [
    'may have been sent, and the record is gone',
    `Some may have been sent by a run whose files are gone. ${UNSURE}`,
  ],
  private: [
    'has names that the options now withhold',
    'What an earlier backfill began can only be repeated under the same names. Set the options back to send it.',
  ],
  old: [`over ${BACKFILL_DAYS} days old`],
  future: ['dated in the future', "Check this machine's clock, and run this again when that time has come."],
  series: ["over the store's series limit for a day", 'Run this again tomorrow for what is over the series limit.'],
  rejected: ['refused by the receiver', 'Once the receiver takes old points, add --again for what it refused.'],
  undelivered: ['not delivered'],
} as const satisfies Record<string, readonly [why: string, fix?: string]>

export type Reason = keyof typeof REASONS

/** These are owed to the store, and it does not have them. */
const FAILURES: readonly Reason[] = ['series', 'rejected', 'undelivered']

type Sum = { requests: number; toolCalls: number; amounts: Amounts }

export class Sums<Key> extends AutoMap<Key, Sum> {
  constructor() {
    super(() => ({ requests: 0, toolCalls: 0, amounts: NOTHING }))
  }

  addShare(key: Key, { item, count, amounts }: Share): void {
    const sum = this.of(key)
    sum[item.call ? 'toolCalls' : 'requests'] += count
    sum.amounts = plus(sum.amounts, amounts)
  }

  addBatch(key: Key, { measurements, parts }: KeptBatch): void {
    const sum = this.of(key)
    for (const part of parts) sum.amounts = plus(sum.amounts, amountsIn(part))
    for (const { metric, value } of measurements)
      if (metric === 'requests' || metric === 'toolCalls') sum[metric] += value
  }
}

export type Outcome = {
  url: string
  label: string
  isDryRun: boolean
  /** Whether the receiver has said that it takes old points. */
  isConfirmed: boolean
  sent: KeptBatch[]
  bytes: number
  leftOut: Sums<Reason>
  notes: string[]
  problem: string | undefined
}

export function isComplete({ leftOut, problem }: Outcome): boolean {
  return problem === undefined && !FAILURES.some((reason) => leftOut.has(reason))
}

function figuresOf({ requests, toolCalls, amounts }: Sum) {
  const [input, output, cacheRead, cacheCreation, usd] = amounts
  return { requests, toolCalls, costUsd: rounded(usd), tokens: { input, output, cacheRead, cacheCreation } }
}

/** By what is said of the sender, the costliest first. */
function sendersIn(batches: readonly KeptBatch[]): Array<[Record<string, string>, Sum]> {
  const sums = new Sums<string>()
  for (const batch of batches) sums.addBatch(JSON.stringify(batch.resource), batch)
  const sorted = [...sums].sort(([, a], [, b]) => (b.amounts[USD] as number) - (a.amounts[USD] as number))
  return sorted.map(([resource, sum]) => [JSON.parse(resource), sum])
}

function totalOf(batches: readonly KeptBatch[]): Sum & { points: number } {
  const sums = new Sums<'all'>()
  for (const batch of batches) sums.addBatch('all', batch)
  return { ...sums.of('all'), points: batches.reduce((points, { measurements }) => points + measurements.length, 0) }
}

/** The names in the points, by attribute. Ids are only counted. */
function namesIn(batches: readonly KeptBatch[]): { names: Record<string, string[]>; ids: Record<string, number> } {
  const values = new AutoMap((_: string) => new Set<string>())
  for (const { attributes } of batches.flatMap(({ measurements }) => measurements)) {
    for (const [name, value] of Object.entries(attributes)) values.of(name).add(value)
  }
  values.of('agent.id').delete('main')
  return {
    names: Object.fromEntries(['model', 'agent.type', 'target'].map((name) => [name, [...values.of(name)].sort()])),
    ids: Object.fromEntries(['agent.id', 'session.id'].map((name) => [name, values.of(name).size])),
  }
}

function reasonsIn({ leftOut }: Outcome): Array<[Reason, Sum]> {
  const all = (Object.keys(REASONS) as Reason[]).map((reason): [Reason, Sum | undefined] => [
    reason,
    leftOut.get(reason),
  ])
  return all.filter(
    (row): row is [Reason, Sum] => !!row[1] && (row[1].requests + row[1].toolCalls > 0 || row[1].amounts.some(Boolean)),
  )
}

function notesOf(outcome: Outcome): string[] {
  return [...reasonsIn(outcome).flatMap(([reason]) => REASONS[reason].slice(1)), ...outcome.notes]
}

export function outcomeJson(outcome: Outcome): object {
  const { url, isDryRun, sent, bytes, problem } = outcome
  const total = totalOf(sent)
  return {
    destination: url,
    dryRun: isDryRun,
    complete: isComplete(outcome),
    confirmed: outcome.isConfirmed,
    error: problem ?? null,
    sent: { ...figuresOf(total), points: total.points, bytes },
    senders: sendersIn(sent).map(([attributes, sum]) => ({ attributes, ...figuresOf(sum) })),
    ...namesIn(sent),
    leftOut: reasonsIn(outcome).map(([reason, sum]) => ({ reason, why: REASONS[reason][0], ...figuresOf(sum) })),
    notes: notesOf(outcome),
  }
}

export function outcomePage(outcome: Outcome): Page {
  const { url, label, isDryRun, sent } = outcome
  const total = totalOf(sent)
  const figures = [
    { heading: 'Requests', cell: ([, sum]: [unknown, Sum]) => whole(sum.requests) },
    { heading: 'Cost', cell: ([, sum]: [unknown, Sum]) => dollars(sum.amounts[USD]) },
  ]
  const senders = sendersIn(sent)
  const shown = ['user', 'team', 'repository', 'provider', 'billing'].filter((name) =>
    senders.some(([about]) => about[name]),
  )
  const about = shown.map((name) => ({
    heading: name.replace(/^./, (first) => first.toUpperCase()),
    isText: true,
    cell: ([attributes]: (typeof senders)[number]) => attributes[name] ?? '-',
  }))
  const { names, ids } = namesIn(sent)
  const listed = { Models: names.model, 'Agent types': names['agent.type'], 'Tools, skills and servers': names.target }
  const nameLines = [
    ...Object.entries(listed).flatMap(([title, list = []]) =>
      list.length > 0 ? [`${title}: ${list.join(', ')}.`] : [],
    ),
    `Ids of ${plural(ids['agent.id'] ?? 0, 'subagent')} and ${plural(ids['session.id'] ?? 0, 'session')}.`,
  ]
  const why = { heading: 'Why', isText: true, isProse: true, cell: ([reason]: [Reason, Sum]) => REASONS[reason][0] }
  return {
    title: `${isDryRun ? 'Would send' : 'Sent'} to ${url}, ${label}`,
    figures: [
      ['Cost', dollars(total.amounts[USD])],
      ['Requests', whole(total.requests)],
      ['Tool calls', whole(total.toolCalls)],
      ['Points', whole(total.points)],
    ],
    tables: [
      tableOf('Under these names', senders, [...about, ...figures], { notes: isDryRun ? nameLines : [] }),
      tableOf('Left out', reasonsIn(outcome), [why, ...figures]),
    ],
    notes: notesOf(outcome),
  }
}
