import { dollars, percent, plural, whole } from '../../core/format/numbers.ts'
import { type Query, windowJson } from '../report/query.ts'
import { rounded } from '../report/spend.ts'
import { type Column, type CsvRow, tableOf, type View } from '../report/view.ts'
import { ENOUGH, type Findings } from './advice.ts'
import type { Change, Cost } from './change.ts'
import type { Replay } from './replay.ts'

const settingText = ({ setting, value }: Change): string => `"${setting}": ${JSON.stringify(value)}`

function rangeText(cost: Cost, text: (usd: number) => string): string {
  const [least, most] = [text(cost.mostUsd ?? cost.usd), text(cost.usd)]
  return least === most ? most : `${least} to ${most}`
}

function changeJson({ setting, value, usd, mostUsd }: Change): CsvRow {
  return {
    setting,
    value,
    costUsd: rounded(usd),
    isEstimate: mostUsd !== undefined,
    mostCostUsd: rounded(mostUsd ?? usd),
  }
}

function verdictOf({ hasEnough, activeDays, advice }: Findings, requests: number): string | undefined {
  if (advice.length > 0) return undefined
  if (hasEnough) return 'Nothing that you can change would save enough to be worth it.'
  return `There is too little to go on: ${plural(requests, 'request')} on ${plural(activeDays, 'day')}. Advice takes ${ENOUGH.requests} on ${ENOUGH.days}.`
}

export function adviseView(query: Query, replay: Replay, findings: Findings): View {
  const { tried, advice, forbidden, together, perMonth, isOnPlan } = findings
  const verdict = verdictOf(findings, replay.requests.length)
  const share = (cost: Cost): string => rangeText(cost, (usd) => percent(1 - usd / replay.usd))
  const monthly = (cost: Cost): string => rangeText(cost, (usd) => dollars((replay.usd - usd) * perMonth))
  const saving = (cost: Cost): string => (isOnPlan ? `about ${share(cost)} of your quota` : `${monthly(cost)} a month`)
  const change = ({ usd }: Change): string =>
    `${usd > replay.usd ? '+' : ''}${replay.usd > 0 ? ((usd / replay.usd - 1) * 100).toFixed(1) : 0}%`

  const adviceColumns: Array<Column<Change>> = [
    { heading: 'Setting', cell: settingText, isText: true, fairWidth: 32 },
    { heading: isOnPlan ? 'Quota saved' : 'Saved', cell: share },
    { heading: isOnPlan ? 'A month, at list price' : 'A month', cell: monthly, ...(isOnPlan && { spare: 2 }) },
    {
      heading: 'Figure',
      cell: ({ mostUsd }) => (mostUsd === undefined ? 'arithmetic' : 'estimate'),
      isText: true,
      spare: 1,
    },
  ]
  const reasons = advice.map(({ setting, evidence, givesUp, obstacle }) =>
    [`${setting}: ${evidence} What it gives up: ${givesUp}`, obstacle && `It has no effect while ${obstacle}.`]
      .filter(Boolean)
      .join(' '),
  )
  const adviceJson = (one: Change): object => {
    const { evidence, givesUp, obstacle = null } = one
    return {
      ...changeJson(one),
      monthlySavingUsd: rounded((replay.usd - one.usd) * perMonth),
      evidence,
      givesUp,
      obstacle,
    }
  }

  return {
    short: () => `${query.label}: ${advice[0] ? `${settingText(advice[0])} would save ${saving(advice[0])}` : verdict}`,
    page: () => ({
      title: `What to change, ${query.label}`,
      lead: [
        verdict ??
          `${advice.length > 1 ? 'Together, these' : 'This'} would save ${saving(together)}. "turnmeter advise --apply" makes the change.`,
      ],
      figures: [
        [isOnPlan ? 'At list price' : 'Cost', dollars(replay.usd)],
        ['Requests', whole(replay.requests.filter(({ outcome }) => outcome).length)],
      ],
      tables: [
        tableOf('Worth changing', advice, adviceColumns, { notes: reasons }),
        tableOf('The same requests under each setting', replay.requests.length > 0 ? tried : [], [
          { heading: 'Setting', cell: settingText, isText: true, fairWidth: 32 },
          { heading: 'Cost', cell: ({ usd, mostUsd }) => (mostUsd === undefined ? '' : '~') + dollars(usd) },
          { heading: 'Change', cell: change },
        ]),
      ],
      notes: [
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
      together: { costUsd: rounded(together.usd), mostCostUsd: rounded(together.mostUsd ?? together.usd) },
    }),
    csv: () => ({ columns: ['setting', 'value', 'costUsd', 'isEstimate', 'mostCostUsd'], rows: tried.map(changeJson) }),
  }
}
