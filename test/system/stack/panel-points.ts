// Points that put something in every panel.
import { promName } from '../../../src/stack/store.ts'
import { point } from '../../harness/batches.ts'
import { requestPoints } from '../../harness/workload.ts'

/** Some settings save, some cost more, and one saves only at the cheap end of its range. */
function whatIfPoints(random, loop, dollars) {
  const lifetime = loop['agent.type'] ? 'subagentPromptCacheTtl' : 'promptCacheTtl'
  const leanings = [
    [lifetime, '1h', -0.2],
    [lifetime, '5m', 0.1],
    ['autoCompactWindow', '200000', -0.3, 0.8],
    ['autoCompactWindow', '300000', -0.2, 0.05],
    ...(loop['agent.type'] ? [['routes', 'haiku', -0.9, 0.1]] : []),
  ]
  return leanings.flatMap(([setting, value, change, margin]) => [
    point('whatIfChange', dollars * (change + (random() - 0.5) / 2), { ...loop, setting, 'setting.value': value }),
    ...(margin
      ? [point('whatIfMargin', dollars * margin * random(), { ...loop, setting, 'setting.value': value })]
      : []),
  ])
}

/** One request of `loop`, with a point of every other metric. It costs up to `dollars`. */
export function everyMetric(random, loop, dollars = 1) {
  const amount = (most) => Math.ceil(random() * most)
  const cause = random.pick(['expired', 'compaction', 'tools_changed', undefined, undefined])
  const rebuild = cause && { cause, tokens: amount(1e5), cost: loop.price === 'unpriced' ? 0 : dollars * random() }
  const tokens = {
    input: amount(100),
    output: amount(900),
    cacheRead: cause ? 0 : amount(1e5),
    cacheCreation: amount(3) - 1,
  }
  const tool = { tool: 'any', kind: random.pick(['builtin', 'skill', 'mcp']), target: `name-${amount(3)}` }
  return [
    ...requestPoints({ tokens, cost: dollars * random(), rebuild }, loop),
    ...['requestDuration', 'firstChunk', 'serverToolDuration'].map((metric) =>
      point(metric, 0.1 + 50 * random() ** 2, { ...loop, tool: 'advisor' }),
    ),
    ...whatIfPoints(random, loop, dollars),
    point('sessionCost', dollars * random(), { 'session.id': `${'0'.repeat(8)}-0000-4000-8000-${1e11 + amount(20)}` }),
    point('serverToolCalls', amount(2), { ...loop, tool: 'advisor' }),
    point('toolCalls', 1, { ...tool, outcome: random.pick(['ok', 'error', 'denied']) }),
    point('toolResultSize', amount(5000), tool),
    point('dropped', amount(3), { reason: random.pick(['expired', 'disk']) }),
    point('budgetReached', 1, {
      budget: random.pick(['session', 'daily', 'monthly']),
      decision: random.pick(['stopped', 'continued']),
    }),
    ...['five_hour', 'seven_day'].map((window) =>
      point('planUsed', random.pick([0, 12, 47.5, 89, 89, 90, 99, 100]), { window }),
    ),
    ...['backlog', 'backlogAge'].map((metric) => point(metric, amount(500) - 1)),
  ]
}

/** Batches as the rows that `panelFigures` takes. */
export const rowsOf = (batches) =>
  batches.flatMap(({ resource, at, points }) =>
    points.map(({ metric, value, attributes }) => {
      const labels = Object.entries({ ...resource, ...attributes }).map(([name, text]) => [promName(name), text])
      return { metric, value, at, ...Object.fromEntries(labels) }
    }),
  )
