import type { Tokens } from '../../../core/tokens.ts'
import type { Sum } from '../../history/sums.ts'
import { named, usdOf } from '../../report/columns.ts'
import { partTable } from '../../report/cost-parts.ts'
import { modelTable } from '../../report/group-table.ts'
import type { Group } from '../../report/groups.ts'
import { missingNotes } from '../../report/missing-subagents.ts'
import { Totals } from '../../report/totals.ts'
import { type Rankings, rankingsOf } from '../../report/usage.ts'
import { usageFigures } from '../../report/usage-page.ts'
import type { Column } from '../../report/view.ts'
import { isFiltered } from '../address.ts'
import { adviceCard } from './advice-card.ts'
import { callCards } from './call-cards.ts'
import type { Paint } from './chart-frame.ts'
import { type Child, choices, figures, footnotes } from './elements.ts'
import { FEW_FIGURES, groupsIn, projectColumn } from './groups.ts'
import { missingIn, type Selection } from './selection.ts'
import { reportCard, tableCard } from './table.ts'
import { stacksBy, Timeline } from './timeline.ts'

const TOKEN_KINDS: Array<[name: string, kind: keyof Tokens, paint: Paint]> = [
  ['Cache read', 'cacheRead', 'blue'],
  ['Cache write', 'cacheCreation', 'orange'],
  ['Input', 'input', 'green'],
  ['Output', 'output', 'pink'],
]

function chartOf({ held, address, sums }: Selection, timeline: Timeline<Sum>): HTMLElement {
  const isTokens = address.unit === 'tokens'
  const control = choices('Measure', [
    ['Cost', { ...address, unit: undefined }, !isTokens],
    ['Tokens', { ...address, unit: 'tokens' }, isTokens],
  ])
  const byKind = TOKEN_KINDS.map(([name, kind, paint]) => ({
    name,
    paint,
    value: (sum: Sum) => sum.spend.tokens[kind],
  }))
  const byModel = stacksBy(held.models, sums, ({ model }) => model, usdOf)
  return isTokens
    ? timeline.chart('Tokens', 'tokens', byKind, control)
    : timeline.chart('Cost', 'usd', byModel, control)
}

function projectCard(selection: Selection): Child {
  const { held, address } = selection
  return tableCard<Group>('Projects', groupsIn(selection, 'project'), [projectColumn(held), ...FEW_FIGURES], {
    top: held.top,
    size: usdOf,
    to: ({ name }) => ({ ...address, project: name }),
  })
}

function branchCards(selection: Selection): Child[] {
  const { held, sums } = selection
  const options = { top: held.top, size: usdOf }
  const branch: Array<Column<Group>> = [named('Branch'), projectColumn(held)]
  return [
    sums.some(({ loop }) => loop.branch) &&
      tableCard('Branches', groupsIn(selection, 'branch'), [...branch, ...FEW_FIGURES], options),
    sums.some(({ pullRequest }) => pullRequest) &&
      tableCard<Group>('Pull requests', groupsIn(selection, 'pr'), [named('Pull request'), ...FEW_FIGURES], options),
  ]
}

/** What a reader must know to trust the figures. */
export function usageNotes({ totals, missing, toolCalls, skills }: Rankings): Child {
  const hasEstimates = toolCalls + skills.length > 0
  return footnotes([...totals.notes(), ...missingNotes(missing), ...(hasEstimates ? ['~ marks an estimate.'] : [])])
}

export function overviewTab(selection: Selection): Child[] {
  const { held, address, sums, calls } = selection
  const { top } = held
  const usage = rankingsOf(sums, calls, missingIn(selection))
  const timeline = new Timeline(selection, sums, 'sessions')
  const labelOf = (label: string): string =>
    label === 'Tool calls' && address.model !== undefined ? `${label}, all models` : label
  return [
    figures(usageFigures(usage).map(([label, value]) => [labelOf(label), value])),
    // It is worked out for the whole file, so beside a part's figures it would mislead.
    held.advice && !isFiltered(address) && adviceCard(held.advice),
    sums.length > 0 && chartOf(selection, timeline),
    reportCard(partTable(usage.totals, usage.missing), { top: Infinity }),
    projectCard(selection),
    reportCard(modelTable(usage.models), {
      top,
      isWide: true,
      to: (row) => ({ ...address, model: usage.models[row]?.name }),
    }),
    timeline.table((own) => ({ spend: new Totals(own).spend }), FEW_FIGURES, usdOf),
    ...branchCards(selection),
    ...callCards(selection, usage),
    usageNotes(usage),
  ]
}
