import { dollars, whole } from '../../core/format/numbers.ts'
import { type Query, windowJson } from '../report/query.ts'
import { rounded } from '../report/spend.ts'
import { type Column, type CsvRow, tableOf, type View } from '../report/view.ts'
import type { Findings } from './advice.ts'
import { type Change, type Choice, type Cost, dearEnd } from './change.ts'
import type { Replay } from './replay.ts'
import {
  changeText,
  headline,
  howTo,
  monthlySaving,
  obstacleText,
  savingText,
  settingText,
  shareSaved,
  verdictOf,
} from './wording.ts'

/** As it fits a table. The notes have the whole of it. */
function shortText(choice: Choice): string {
  return choice.byHand ? `${choice.value} cache for ${choice.byHand.whom}` : settingText(choice)
}

function choiceJson({ setting, value, scope, byHand }: Choice): CsvRow {
  return { setting, value, onlyFor: byHand ? (scope?.isHeadless ? 'headless' : `agent:${scope?.agentType}`) : null }
}

function changeJson(change: Change): CsvRow {
  const { usd, mostUsd } = change
  return {
    ...choiceJson(change),
    costUsd: rounded(usd),
    isEstimate: mostUsd !== undefined,
    mostCostUsd: rounded(dearEnd(change)),
  }
}

const costJson = (cost: Cost): object => ({ costUsd: rounded(cost.usd), mostCostUsd: rounded(dearEnd(cost)) })

function reasonOf(change: Change): string {
  const { setting, byHand, alongside, evidence, givesUp } = change
  const name = byHand || alongside ? changeText(change) : setting
  return [`${name}: ${evidence} What it gives up: ${givesUp}`, ...obstacleText(change), howTo(change) ?? []]
    .flat()
    .join(' ')
}

function leadOf(findings: Findings): string {
  const { advice, together } = findings
  const written = advice.some(({ byHand }) => !byHand)
  const apply = advice.some(howTo) ? 'makes the part that belongs in settings.json' : 'makes the change'
  const saving = `${advice.length > 1 ? 'Together, these' : 'This'} would save ${savingText(together, findings)}.`
  return written ? `${saving} "turnmeter advise --apply" ${apply}.` : saving
}

export function adviseView(query: Query, replay: Replay, findings: Findings): View {
  const { tried, now, advice, forbidden, together, perMonth, isOnPlan } = findings
  const verdict = verdictOf(findings, replay.requests.length)
  const share = (cost: Cost): string => shareSaved(cost, findings)
  const monthly = (cost: Cost): string => monthlySaving(cost, findings)
  const saving = (cost: Cost): string => savingText(cost, findings)
  const change = ({ usd }: Change): string =>
    `${usd > replay.usd ? '+' : ''}${replay.usd > 0 ? ((usd / replay.usd - 1) * 100).toFixed(1) : 0}%`

  const adviceColumns: Array<Column<Change>> = [
    {
      heading: 'Setting',
      cell: (one) => shortText(one) + (one.alongside ? `, headless ${one.alongside.value}` : ''),
      isText: true,
      fairWidth: 36,
    },
    { heading: isOnPlan ? 'Quota saved' : 'Saved', cell: share },
    { heading: isOnPlan ? 'A month, at list price' : 'A month', cell: monthly, ...(isOnPlan && { spare: 2 }) },
    {
      heading: 'Figure',
      cell: ({ mostUsd }) => (mostUsd === undefined ? 'arithmetic' : 'estimate'),
      isText: true,
      spare: 1,
    },
  ]
  const adviceJson = (one: Change): object => {
    const { evidence, givesUp, obstacle = null } = one
    return {
      ...changeJson(one),
      monthlySavingUsd: rounded((now.usd - one.usd) * perMonth),
      evidence,
      givesUp,
      obstacle,
      alongside: one.alongside ? choiceJson(one.alongside) : null,
      byHand: howTo(one) ?? null,
    }
  }

  return {
    short: () => `${query.label}: ${advice[0] ? headline(advice[0], findings) : verdict}`,
    page: () => ({
      title: `What to change, ${query.label}`,
      lead: [verdict ?? leadOf(findings)],
      figures: [
        [isOnPlan ? 'At list price' : 'Cost', dollars(replay.usd)],
        ['Requests', whole(replay.requests.filter(({ outcome }) => outcome).length)],
      ],
      tables: [
        tableOf('Worth changing', advice, adviceColumns, { notes: advice.map(reasonOf) }),
        tableOf<Change>('The same requests under each setting', replay.requests.length > 0 ? tried : [], [
          { heading: 'Setting', cell: shortText, isText: true, fairWidth: 32 },
          { heading: 'Cost', cell: ({ usd, mostUsd }) => (mostUsd === undefined ? '' : '~') + dollars(usd) },
          { heading: 'Change', cell: change },
        ]),
      ],
      notes: [
        ...(advice.length > 0 && dollars(now.usd) !== dollars(replay.usd)
          ? [`Savings count from ${dollars(now.usd)}, the cost under the settings that you have now.`]
          : []),
        ...forbidden.map(
          (one) =>
            `Managed settings decide ${one.setting}. With ${JSON.stringify(one.value)}, your admin could save ${saving(one)}.`,
        ),
        ...(isOnPlan
          ? ['A plan has no bill. Its quota is taken to follow list prices, which Anthropic does not promise.']
          : []),
      ],
    }),
    json: () => ({
      window: windowJson(query),
      costUsd: rounded(replay.usd),
      hasEnoughData: findings.hasEnough,
      isOnPlan,
      policies: tried.map(changeJson),
      advice: advice.map(adviceJson),
      forbidden: forbidden.map(adviceJson),
      now: costJson(now),
      together: costJson(together),
    }),
    csv: () => ({
      columns: ['setting', 'value', 'costUsd', 'isEstimate', 'mostCostUsd', 'onlyFor'],
      rows: tried.map(changeJson),
    }),
  }
}
