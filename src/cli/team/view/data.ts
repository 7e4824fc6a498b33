// The team's report as JSON and as CSV. docs/team.md lists the fields.
import { windowJson } from '../../report/query.ts'
import { flatTokens, rounded, TOKENS_CSV, tokensJson } from '../../report/spend.ts'
import type { CsvRow, View } from '../../report/view.ts'
import { causesOf } from '../causes.ts'
import { DIMENSIONS, type Dimension } from '../dimensions.ts'
import { costLists } from '../lists.ts'
import { isTeamOnly, offRoster, peopleCount } from '../people.ts'
import type { TeamReport } from '../report.ts'
import { bestByTeam, type Saving } from '../savings.ts'
import { type Group, groupsOf } from '../spend.ts'
import { notesOf } from './notes.ts'

// biome-ignore format: one short list
const CSV_COLUMNS = [
  'section', 'name', ...Object.keys(DIMENSIONS), 'allocatedUsd', 'meteredUsd', 'costUsd', 'billedUsd', 'subscriptionUsd',
  'unpricedUsd', 'requests', ...TOKENS_CSV, 'rebuilds', 'rebuildUsd', 'since', 'until', 'timezone', 'savingUsd',
  'leastSavingUsd', 'billedSavingUsd', 'lastDay', 'command',
]

/** As in `report`, `costUsd` is of all that has a price, and null when nothing has. */
function costOf({ usd, meteredUsd }: Group): CsvRow {
  const priced = usd.Billed + usd.Subscription
  return {
    costUsd: rounded(priced === 0 && usd.Unpriced > 0 ? undefined : priced),
    billedUsd: rounded(usd.Billed),
    subscriptionUsd: rounded(usd.Subscription),
    unpricedUsd: rounded(usd.Unpriced),
    meteredUsd: rounded(meteredUsd),
  }
}

function costRow(group: Group, by: readonly Dimension[]): CsvRow {
  const names = Object.fromEntries(by.map((name, at) => [name, group.names[at] || null]))
  return { name: group.name, ...names, ...costOf(group) }
}

function countsJson({ requests, tokens, rebuilds, rebuildUsd }: Group): object {
  return { requests, ...tokensJson(tokens), rebuilds: { count: rebuilds, costUsd: rounded(rebuildUsd) } }
}

function countsCsv({ requests, tokens, rebuilds, rebuildUsd }: Group): CsvRow {
  return { requests, ...flatTokens(tokens), rebuilds, rebuildUsd }
}

function groupRows({ groups, dimensions, invoice }: TeamReport, counts: (group: Group) => object): CsvRow[] {
  return groups.map((group) => ({
    ...costRow(group, dimensions),
    allocatedUsd: invoice?.allocatedUsd.get(group),
    ...counts(group),
  }))
}

function sessionRows({ sessions }: TeamReport): CsvRow[] {
  return sessions.map(({ id, usd, labels, day, command }) => {
    const where = (['user', 'team', 'repository', 'workflow'] as const).map((label) => [label, labels[label] || null])
    return { name: id, costUsd: rounded(usd), ...Object.fromEntries(where), day, command }
  })
}

function savingRow({ team, setting, value, agentType, usd, leastUsd, billedUsd }: Saving): CsvRow {
  return {
    ...(team !== undefined && { team: team || null }),
    setting,
    value,
    agentType,
    savingUsd: rounded(usd),
    leastSavingUsd: rounded(leastUsd),
    billedSavingUsd: rounded(billedUsd),
  }
}

const silentRows = ({ silent = [] }: TeamReport): CsvRow[] =>
  silent.map(({ user, team, lastDay }) => ({ name: user, team: team || null, lastDay: lastDay ?? null }))

const dayRows = ({ spend: { cost } }: TeamReport): CsvRow[] =>
  groupsOf({ cost }, ['day']).map((day) => costRow(day, ['day']))

const offRosterRows = (report: TeamReport): CsvRow[] =>
  offRoster(report).map((group) => costRow(group, ['user', 'team']))

export function teamJson(report: TeamReport): object {
  const { totals, savings, invoice } = report
  const pricedUsd = totals.usd.Billed + totals.usd.Subscription
  return {
    window: windowJson({ filter: report.window }),
    filters: report.filters,
    totals: { ...costOf(totals), ...countsJson(totals), people: peopleCount(report) ?? null },
    by: report.by.toString(),
    groups: report.by === 'session' ? sessionRows(report) : groupRows(report, countsJson),
    invoice: invoice && {
      invoiceUsd: invoice.usd,
      meteredUsd: rounded(invoice.meteredUsd),
      gapUsd: rounded(invoice.gapUsd),
      causes: invoice.causes.map(({ usd, ...cause }) => ({ ...cause, usd: rounded(usd) })),
    },
    days: dayRows(report).map(({ name, day, ...cost }) => ({ date: day, ...cost })),
    ...Object.fromEntries(
      costLists(report).map(({ key, by, groups }) => [key, groups.map((group) => costRow(group, by))]),
    ),
    rebuildCauses: causesOf(report.spend).map(({ cause, count, usd, isAvoidable, remedy }) => {
      return { cause, count, costUsd: rounded(usd), isAvoidable, remedy }
    }),
    policies: savings.everybody.map((one) => {
      return {
        ...savingRow(one),
        costUsd: rounded(pricedUsd - one.usd),
        mostCostUsd: rounded(pricedUsd - one.leastUsd),
      }
    }),
    policiesByTeam: savings.byTeam.map(savingRow),
    bestPolicyByTeam: bestByTeam(savings).map(savingRow),
    sessions: sessionRows(report),
    notReporting: report.silent && !isTeamOnly(report) ? silentRows(report) : null,
    notOnRoster: offRosterRows(report),
    losses: report.losses,
    notes: notesOf(report),
  }
}

function overviewSections(report: TeamReport): Array<[section: string, rows: CsvRow[]]> {
  const { totals, savings, spend } = report
  const lists = costLists(report).filter(({ key }) => key !== 'teams')
  const named = (one: Saving): CsvRow => ({
    ...savingRow(one),
    name: [one.setting, one.agentType, one.value].filter(Boolean).join(' '),
  })
  return [
    ['total', [{ ...costOf(totals), ...countsCsv(totals) }]],
    ['team', groupRows(report, countsCsv)],
    ...lists.map(({ section, by, groups }): [string, CsvRow[]] => [section, groups.map((group) => costRow(group, by))]),
    ['day', dayRows(report)],
    [
      'rebuildCause',
      causesOf(spend).map(({ cause, count, usd }) => ({ name: cause, rebuilds: count, rebuildUsd: usd })),
    ],
    ['policy', savings.everybody.map(named)],
    ['policyByTeam', savings.byTeam.map(named)],
    ['session', sessionRows(report)],
    ['notReporting', silentRows(report)],
    ['notOnRoster', offRosterRows(report)],
  ]
}

/** With `--by` or `--invoice`, only the groups, so that a column adds up. Each row names its period, for a file on its own. */
export function teamCsv(report: TeamReport): ReturnType<View['csv']> {
  const own = report.by === 'session' ? sessionRows(report) : groupRows(report, countsCsv)
  const sections = report.isWhole ? overviewSections(report) : [[report.by.toString(), own] as const]
  const period = windowJson({ filter: report.window })
  return {
    columns: CSV_COLUMNS,
    rows: sections.flatMap(([section, rows]) => rows.map((row) => ({ section, ...row, ...period }))),
  }
}
