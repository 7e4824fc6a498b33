// A made-up organization's requests, the same for the same arguments.
import { DAY_MS } from '../../src/core/time.ts'
import { point, sender } from './batches.ts'

/** Numbers in [0, 1) from a seed, by the Lehmer generator. */
export function seeded(seed) {
  let state = ((seed + 1) * 2_654_435) % 2_147_483_647
  const random = () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
  return Object.assign(random, { pick: (items) => items[Math.floor(random() * items.length)] })
}

export function groupBy(items, keyOf) {
  const groups = new Map()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key).push(item)
  }
  return groups
}

/** The points of one request, as `{ tokens, cost, rebuild }` and the attributes of its loop. */
export function requestPoints({ tokens, cost, rebuild }, loop) {
  const values = { requests: 1, cost, ...tokens }
  if (rebuild) Object.assign(values, { rebuilds: 1, rebuiltTokens: rebuild.tokens, rebuildCost: rebuild.cost })
  const attributes = { ...loop, cause: rebuild?.cause }
  return Object.entries(values).flatMap(([metric, value]) => (value ? point(metric, value, attributes) : []))
}

const MODELS = ['claude-opus-5-6', 'claude-sonnet-5-6', 'claude-haiku-5-5']
const AGENT_TYPES = ['Explore', 'general-purpose', 'Plan']
const CAUSES = ['expired', 'expired', 'expired', 'compaction', 'model_changed', 'tools_changed']
const toolsOf = (kind, count) =>
  Array.from({ length: count }, (_, index) => ({
    kind,
    target: `${kind}-${index}`,
    tool: kind === 'builtin' ? `builtin-${index}` : kind,
  }))
const TOOLS = [...toolsOf('builtin', 16), ...toolsOf('mcp', 8), ...toolsOf('skill', 6)]

const SESSIONS_A_DAY = 5
const REQUESTS_A_SESSION = 60
/** Of each 30 requests, the last 9 are one subagent's: ten runs a day. */
const [CYCLE, MAIN_STEPS] = [30, 21]

function madeUpPoints(random, loop) {
  const cacheRead = Math.round(20_000 + random() * 160_000)
  const rebuild =
    random() < 0.028 ? { tokens: cacheRead, cost: cacheRead * 4.8e-6, cause: random.pick(CAUSES) } : undefined
  const tokens = {
    input: Math.ceil(random() * 200),
    output: Math.ceil(random() * 900),
    cacheRead: rebuild ? 0 : cacheRead,
    cacheCreation: Math.ceil(random() * 3000) + (rebuild?.tokens ?? 0),
  }
  const cost = (tokens.input * 4 + tokens.output * 20 + tokens.cacheRead * 0.2 + tokens.cacheCreation * 5) / 1e6
  // A few tools take most calls, as Bash, Read and Edit do.
  const tool = TOOLS[Math.floor(random() ** 3 * TOOLS.length)]
  const points = [
    ...requestPoints({ tokens, cost, rebuild }, loop),
    point('firstChunk', 0.4 + 6 * random() ** 2, loop),
    point('requestDuration', 2 + 60 * random() ** 3, loop),
    point('toolCalls', 1, { ...tool, outcome: random() < 0.05 ? 'error' : 'ok' }),
    point('toolResultSize', Math.ceil(random() * 8000), tool),
  ]
  if (random() < 0.01)
    points.push(
      point('serverToolCalls', 1, { ...loop, tool: 'advisor' }),
      point('serverToolDuration', 5 + 30 * random(), { tool: 'advisor' }),
    )
  return points
}

/** With the day's request number `count`. The five-hour window fills, and is reset, twice a day. */
function planReadings(count, day) {
  return [
    point('planUsed', Math.min(100, Math.round((count % 150) * 0.7)), { window: 'five_hour' }),
    point('planUsed', Math.round(((day % 7) * 300 + count) / 21), { window: 'seven_day' }),
  ]
}

/** One developer's 300 requests on day number `day`, which begins at `dayStart`, as batches in time order. */
export function developerDay(developer, day, dayStart) {
  const random = seeded(developer * 1000 + day)
  const batches = []
  // Three time zones, and an upgrade each week.
  let second = dayStart / 1000 + Math.floor(((developer % 3) * 6 + random() * 2) * 3600)
  const week = Math.floor((day + (developer % 7)) / 7)
  for (let session = 0; session < SESSIONS_A_DAY; session++) {
    const resource = sender({
      user: `dev-${developer}@example.com`,
      team: `team-${developer % 25}`,
      repository: `example/repo-${(developer % 25) * 5 + Math.floor(random() * 5)}`,
      billing: developer % 5 === 0 ? 'subscription' : 'api',
      'claude_code.version': `2.1.${358 + week}`,
      'service.version': `0.${2 + week}.0`,
    })
    const lane = (day * SESSIONS_A_DAY + session) % 1000
    const main = { model: random.pick(MODELS) }
    let loop
    for (let step = 0; step < REQUESTS_A_SESSION; step++) {
      if (step % CYCLE === 0) loop = main
      if (step % CYCLE === MAIN_STEPS) {
        loop = {
          model: random.pick(MODELS),
          'agent.type': random.pick(AGENT_TYPES),
          'agent.id': `a${Math.floor(random() * 2 ** 60).toString(16)}`,
        }
      }
      second += 2 + Math.floor(random() ** 3 * 300)
      const points = madeUpPoints(random, loop)
      if (resource.billing === 'subscription') points.push(...planReadings(session * REQUESTS_A_SESSION + step, day))
      if (step === REQUESTS_A_SESSION - 1 && (developer + day + session) % 20 === 0)
        points.push(point('budgetReached', 1, { budget: 'session', decision: day % 2 ? 'continued' : 'stopped' }))
      batches.push({ resource, at: second * 1000 + lane, points })
    }
  }
  return batches.filter((batch) => batch.at < dayStart + DAY_MS)
}

/** Of a session's 60 requests, the first whose cost each compaction window would change. */
const WINDOW_FROM = { 200000: 36, 300000: 42, 400000: 48 }

/** The mod sends no what-if that changes nothing, such as the lifetime that is in force. */
function whatIfPoints(random, step, { value: usd, attributes }) {
  const isMain = attributes['agent.type'] === 'main'
  const windows = Object.keys(WINDOW_FROM).filter((window) => step >= WINDOW_FROM[window])
  const estimates = isMain
    ? windows.map((window) => ['autoCompactWindow', window])
    : ['sonnet', 'haiku'].map((model) => ['routes', model])
  const of = (metric, share, [setting, value]) =>
    point(metric, usd * share, { ...attributes, setting, 'setting.value': value })
  return [
    of('whatIfChange', random() - 0.6, [isMain ? 'promptCacheTtl' : 'subagentPromptCacheTtl', '1h']),
    ...estimates.flatMap((one) => [of('whatIfChange', -random() / 2, one), of('whatIfMargin', random() / 8, one)]),
  ]
}

/** A developer's day with what-ifs, and with the `sessionIds` option on: the most that a store has of one. */
export function fullDay(developer, day, dayStart) {
  const [random, batches] = [seeded(day * 100_000 + developer), developerDay(developer, day, dayStart)]
  const hex = (length) => Array.from({ length }, () => Math.floor(random() * 16).toString(16)).join('')
  let session
  for (const { resource, points } of batches) {
    if (session?.resource !== resource) session = { resource, id: [8, 4, 4, 4, 12].map(hex).join('-'), step: 0 }
    const cost = points.find(({ metric }) => metric === 'cost')
    points.push(point('sessionCost', cost.value, { 'session.id': session.id }))
    points.push(...whatIfPoints(random, session.step++, cost))
  }
  return batches
}
