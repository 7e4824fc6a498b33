import type { DashboardBuilder } from '@grafana/grafana-foundation-sdk/dashboard'
import { BILLED } from '../promql.ts'
import { bestSaving, CHANGE, LIFETIMES, leastSaving, ROUTES, SETTINGS, saving, savingMade } from '../savings.ts'
import { framed } from './frame.ts'
import { type Figure, lines, type Panel, text } from './panels.ts'
import { perBar, total } from './queries.ts'
import { table } from './table.ts'

const REPLAYED =
  "The range's own requests, replayed under one other setting. Savings overlap, so do not add rows up. A subscription's are at list prices. Not filtered by model."
const RANGE_OF_ESTIMATE =
  '"At least" is the poor end of an estimate. A cache lifetime is arithmetic, so its two figures are the same.'

const HOW = `Put the row's setting into the team's managed settings, beside turnmeter's own entries. New sessions use it.

| Row | Managed settings | What it gives up |
|---|---|---|
| promptCacheTtl 1h | \`"promptCacheTtl": "1h"\` | Each write to the cache costs 60% more |
| promptCacheTtl 5m | \`"promptCacheTtl": "5m"\` | After a pause of 5 minutes, the cache is written again |
| subagentPromptCacheTtl | \`"subagentPromptCacheTtl": "1h"\` or \`"5m"\` | The same, for subagents |
| autoCompactWindow 200000 | \`"autoCompactWindow": 200000\` | Detail from early in a long session |
| Explore on haiku | turnmeter's option \`"routes": "Explore=haiku"\` | A weaker model's answers |

After a change, start the range on that day: earlier requests still show the saving that was missed.`

function savingRange(by: string[], matcher: string): Figure[] {
  return [
    { name: 'Saves', expr: saving(total, by, matcher), unit: 'usd' },
    { name: 'At least', expr: leastSaving(total, by, matcher), unit: 'usd' },
  ]
}

/** A query shares nothing with another, so each further column would rank the settings again. */
function best(title: string, by: string[]): Panel {
  const [each, expr] = [[...by, ...CHANGE], bestSaving(total, by)]
  const description = `The setting that would have saved most, at the poor end of its estimate. ${RANGE_OF_ESTIMATE} ${REPLAYED}`
  return table(
    { title, description, span: 24 },
    each,
    { name: 'Saves', expr: `(${saving(total, each, SETTINGS)} and ${expr})`, unit: 'usd' },
    { name: 'At least', expr, unit: 'usd' },
  )
}

export function savings(): DashboardBuilder {
  const byTeam = ['team', ...CHANGE]
  const byKind = ['ci', 'agent_type', 'setting_value']
  return framed('savings', 'Savings', 'Which setting would save how much, and what the one in force has saved.', [
    best('Best setting for everyone', []).height(4),
    best('Best setting by team', ['team']),
    table(
      {
        title: 'Saving made by the cache lifetime',
        description: `What the lifetime in this row, which was not in force, would have cost more. ${REPLAYED}`,
        span: 12,
      },
      byTeam,
      { name: 'Saved', expr: savingMade(total, ['team']), unit: 'usd' },
    ),
    text({ title: 'Making the change', description: 'The managed settings for each row.', span: 12 }, 9, HOW),
    lines(
      { title: 'What each setting would save', description: `Below zero, it would cost more. ${REPLAYED}`, span: 24 },
      { name: 'Saves', expr: saving(perBar, CHANGE, SETTINGS), unit: 'usd', legend: CHANGE },
    ),
    table(
      {
        title: 'Every setting',
        description: `"Billed" is the part outside subscriptions. ${RANGE_OF_ESTIMATE} ${REPLAYED}`,
        span: 24,
      },
      byTeam,
      ...savingRange(byTeam, SETTINGS),
      { name: 'Billed', expr: saving(total, byTeam, SETTINGS, BILLED), unit: 'usd' },
    ),
    table({ title: 'Cache lifetime by kind of run', description: REPLAYED, span: 12 }, byKind, {
      name: 'Saves',
      expr: saving(total, byKind, LIFETIMES),
      unit: 'usd',
    }),
    table(
      {
        title: 'Subagents on another model',
        description: `The same tokens at that model's prices, and at least with half as many again. ${REPLAYED}`,
        span: 12,
      },
      ['agent_type', 'setting_value'],
      ...savingRange(['agent_type', 'setting_value'], ROUTES),
    ),
  ])
}
