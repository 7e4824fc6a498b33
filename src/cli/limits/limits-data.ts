// Windows and blocks as JSON and CSV.
import { isOpen } from '../../core/plan/reading.ts'
import { flatSpend, rebuildsJson, rounded, SPEND_CSV, spendJson } from '../report/spend.ts'
import type { CsvRow } from '../report/view.ts'
import type { Block } from './blocks.ts'
import type { Share, WindowUse } from './window-use.ts'
import { startOf } from './windows.ts'

// biome-ignore format: one short list
export const CSV_COLUMNS = [
  'window', 'start', 'end', 'section', 'name', 'percent', 'isEstimate', ...SPEND_CSV, 'percentPerHour', 'fullAt', 'readAt',
  'usdPerHour', 'projectedUsd',
]

const iso = (at: number | undefined): string | null => (at === undefined ? null : new Date(at).toISOString())

function forecastJson({ outlook, window }: WindowUse): CsvRow {
  return { percentPerHour: rounded(outlook.percentPerHour), fullAt: iso(outlook.fullAt), readAt: iso(window.readAt) }
}

const elsewhereParts = ({ elsewhere }: WindowUse): Array<[string, number | null]> =>
  Object.entries(elsewhere).map(([name, points]) => [name, rounded(points)])

export function windowUseJson(use: WindowUse, now: number): object {
  const { window, outlook, here, rebuilds } = use
  const shareJson = ({ name, percent, spend }: Share): object => ({
    name,
    percent: rounded(percent),
    ...spendJson(spend),
  })
  return {
    window: window.kind,
    start: iso(startOf(window)),
    resetsAt: iso(window.resetsAt),
    isCurrent: isOpen(window, now),
    percent: outlook.percent,
    ...forecastJson(use),
    here: { percent: rounded(here.percent), ...spendJson(here.spend) },
    elsewhere: Object.fromEntries(elsewhereParts(use)),
    rebuilds: { percent: rounded(rebuilds.percent), ...rebuildsJson(rebuilds.tally) },
    outsidePlan: spendJson(use.outside),
    sessions: use.sessions.map((share) => ({ ...shareJson(share), project: share.project })),
    projects: use.projects.map(shareJson),
    agentTypes: use.agentTypes.map(shareJson),
  }
}

export function windowUseCsv(use: WindowUse): CsvRow[] {
  const { window, outlook, here, rebuilds } = use
  const shareRows = (section: string, shares: Share[]): CsvRow[] =>
    shares.map(({ name, percent, spend }) => ({ section, name, percent: rounded(percent), ...flatSpend(spend) }))
  const rows: CsvRow[] = [
    { section: 'window', percent: outlook.percent, isEstimate: false, ...flatSpend(here.spend), ...forecastJson(use) },
    ...elsewhereParts(use).flatMap(([name, percent]) =>
      name === 'percent' ? [] : [{ section: 'elsewhere', name, percent }],
    ),
    ...shareRows('session', use.sessions),
    ...shareRows('project', use.projects),
    ...shareRows('agentType', use.agentTypes),
    { section: 'rebuilds', percent: rounded(rebuilds.percent), costUsd: rebuildsJson(rebuilds.tally).costUsd },
  ]
  const which = { window: window.kind, start: iso(startOf(window)), end: iso(window.resetsAt) }
  return rows.map((row) => ({ ...which, isEstimate: true, ...row }))
}

function blockFields({ start, end, usdPerHour, projectedUsd }: Block): CsvRow {
  return { start: iso(start), end: iso(end), usdPerHour: rounded(usdPerHour), projectedUsd: rounded(projectedUsd) }
}

export function blockJson(block: Block): object {
  const { firstAt, lastAt, isCurrent, spend } = block
  return { ...blockFields(block), isCurrent, firstRequest: iso(firstAt), lastRequest: iso(lastAt), ...spendJson(spend) }
}

export function blockCsv(block: Block): CsvRow {
  return { section: 'block', ...blockFields(block), ...flatSpend(block.spend) }
}
