// What each panel must show, worked out from the points themselves and without PromQL.

import { CAUSES } from '../../../src/core/cache/causes.ts'
import { METRICS } from '../../../src/core/catalogue.ts'
import { DAY_MS, HOUR_MS } from '../../../src/core/time.ts'
import { DURATION_BUCKETS } from '../../../src/stack/store.ts'
import { groupBy } from '../../harness/workload.ts'

/** A figure is an object whose keys are a row's labels, as sorted `name=value` pairs. */
export const keyOf = (labels) =>
  Object.entries(labels)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${value}`)
    .sort()
    .join(' ')

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))
const grouped = (rows, by) =>
  Object.fromEntries(groupBy(rows, (row) => keyOf(Object.fromEntries(by.map((name) => [name, row[name]])))))
const highest = (rows) => Math.max(...rows.map((row) => row.value))
const add = (rows) => rows.reduce((sum, row) => sum + row.value, 0)

/** Linear inside the bucket that holds the rank, which is how PromQL estimates it. */
function quantile(fraction) {
  return (rows) => {
    const rank = fraction * rows.length
    const upTo = (bound) => rows.filter((row) => row.value <= bound).length
    const index = DURATION_BUCKETS.findIndex((bound) => upTo(bound) >= rank)
    const [low = 0, high] = [DURATION_BUCKETS[index - 1], DURATION_BUCKETS[index]]
    return low + ((high - low) * (rank - upTo(low))) / (upTo(high) - upTo(low))
  }
}

/** What the month up to `now` has cost, and its forecast, of all teams or `teams`. `all` are the store's points. */
function monthFigures(all, now, by, teams) {
  const dayOf = (at) => Math.floor(at / DAY_MS) * DAY_MS
  const billed = all.filter((row) => row.metric === 'cost' && row.billing !== 'subscription')
  const [start, end] = [0, 1].map((next) =>
    Date.UTC(new Date(now).getUTCFullYear(), new Date(now).getUTCMonth() + next),
  )
  const days = Math.min(14, Math.max(7, (now - dayOf(Math.min(...billed.map(({ at }) => at)))) / DAY_MS))
  // The present day is read to its end, which in a live store is empty.
  const isSpent = ({ at }) => at >= start && at < dayOf(now) + DAY_MS
  const isRecent = ({ at }) => at > now - 14 * DAY_MS && at <= now
  const mine = billed.filter((row) => !teams || teams.includes(row.team))
  const forecast = (some) => add(some.filter(isSpent)) + ((add(some.filter(isRecent)) / days) * (end - now)) / DAY_MS
  return {
    Spent: mapValues(grouped(mine.filter(isSpent), by), add),
    Forecast: mapValues(
      grouped(
        mine.filter((row) => isSpent(row) || isRecent(row)),
        by,
      ),
      forecast,
    ),
    // month.spec.ts sets budgets.
    Budget: {},
  }
}

/**
 * `rows` are the points of a range or of one bar, as `{ metric, value, ...labels }`. Answers `{ title: { name: figure } }`.
 * Some tables reach past their range, and are there only if `range` and `all` of the store's points are given.
 */
export function panelFigures(rows, picked, { range, all } = {}) {
  const passes = (row, names) => names.every((name) => !picked[name] || picked[name].includes(row[name]))
  const loopFilters = (metric) =>
    ['model', 'agent.type']
      .filter((name) => METRICS[metric].attributes.includes(name))
      .map((name) => name.replace('.', '_'))

  function figure(
    metric,
    by = [],
    { where = () => true, reduce = add, loop = loopFilters(metric), among = rows } = {},
  ) {
    const kept = among.filter(
      (row) => row.metric === metric && where(row) && passes(row, ['team', 'user', 'repository', 'ci', ...loop]),
    )
    return mapValues(grouped(kept, by), reduce)
  }
  const sum = (metric, by, where) => figure(metric, by, { where })
  const distinct = (label) => (some) => new Set(some.map((row) => row[label])).size
  const over = (top, bottom) => mapValues(top, (value, key) => value / bottom[key])
  const isPriced = (row) => row.price !== 'unpriced'

  const costs = (by, also = () => true) => ({
    Billed: sum('cost', by, (row) => also(row) && isPriced(row) && row.billing !== 'subscription'),
    Subscription: sum('cost', by, (row) => also(row) && isPriced(row) && row.billing === 'subscription'),
    Unpriced: sum('cost', by, (row) => also(row) && !isPriced(row)),
  })
  const tokens = (by, where) =>
    mapValues(
      { Input: 'input', Output: 'output', 'Cache read': 'cacheRead', 'Cache write': 'cacheCreation' },
      (metric) => sum(metric, by, where),
    )
  const [input, read = 0, written = 0] = ['input', 'cacheRead', 'cacheCreation'].map((metric) => sum(metric)[''])
  const hitRatio = { 'Hit ratio': input ? { '': read / (input + read + written) } : {} }
  const rebuildCosts = (by) => ({
    Cost: sum('rebuildCost', by),
    Avoidable: sum('rebuildCost', by, (row) => CAUSES[row.cause].avoidable),
  })
  const rebuildCounts = (by) => ({ Rebuilds: sum('rebuilds', by), Tokens: sum('rebuiltTokens', by) })
  const rebuilds = (...by) => ({ ...rebuildCosts(by), ...rebuildCounts(by) })
  const ofVersion = (metric) => figure(metric, ['claude_code_version'], { loop: [] })
  const tools = (kind) => ({
    Calls: sum('toolCalls', ['target'], (row) => row.kind === kind),
    'Failed or denied': sum('toolCalls', ['target'], (row) => row.kind === kind && row.outcome !== 'ok'),
    'Result size': sum('toolResultSize', ['target'], (row) => row.kind === kind),
  })
  const senders = (...by) => ({
    Requests: figure('requests', by, { loop: [] }),
    Installations: figure('requests', by, { loop: [], reduce: distinct('service_instance_id') }),
  })
  const largest = (metric) =>
    figure(metric, ['user'], {
      where: (row) => row.value > 0,
      reduce: highest,
    })
  const byTeamAndKind = Object.entries(costs(['team'])).flatMap(([kind, teams]) =>
    Object.entries(teams).map(([team, dollars]) => [team ? `kind=${kind} ${team}` : `kind=${kind}`, dollars]),
  )
  const isTheAgent = (row) => row.agent_id === picked.agent_id?.[0]
  const runs = sum('cost', ['agent_id', 'agent_type', 'user'], (row) => row.agent_id !== 'main')
  const top50 = (all, rename = (key) => key) =>
    Object.fromEntries(
      Object.entries(all)
        .sort((a, b) => b[1] - a[1])
        .slice(0, 50)
        .map(([key, value]) => [rename(key), value]),
    )
  const asCommand = (key) => key.replace(/(.*)session_id=(\S+) /, 'command=turnmeter session $2 $1')
  const stops = (decision) => sum('budgetReached', ['user', 'repository', 'budget'], (row) => row.decision === decision)
  const readings = (options) => figure('planUsed', ['user', 'window'], { reduce: highest, ...options })
  const hourOf = ({ at }) => Math.floor(at / HOUR_MS) * HOUR_MS
  const hoursNear = () =>
    readings({
      among: all,
      where: (row) => row.value >= 90 && hourOf(row) >= range.from && hourOf(row) <= range.to,
      reduce: (some) => new Set(some.map(hourOf)).size,
    })

  const kept = (figures, isKept) => Object.fromEntries(Object.entries(figures).filter(([key]) => isKept(key)))
  const saved = (by, where) => mapValues(sum('whatIfChange', by, where), (change) => -change)
  const savings = (by, where) => {
    const [Saves, margins] = [saved(by, where), sum('whatIfMargin', by, where)]
    return { Saves, 'At least': mapValues(Saves, (usd, key) => usd - (margins[key] ?? 0)) }
  }
  const isSetting = (row) => row.setting !== 'routes'
  const isLifetime = (row) => row.setting.endsWith('CacheTtl')
  function best(...by) {
    const all = savings([...by, 'setting', 'setting_value'], isSetting)
    const worthIt = Object.keys(all.Saves).filter((key) => all['At least'][key] > 0)
    const groupOf = (key) => key.replace(/setting(_value)?=\S+/g, '').trim()
    const keys = [...groupBy(worthIt, groupOf).values()].map(
      (own) => own.sort((a, b) => all['At least'][b] - all['At least'][a])[0],
    )
    return mapValues(all, (figures) => kept(figures, (key) => keys.includes(key)))
  }
  const made = sum('whatIfChange', ['team', 'setting', 'setting_value'], isLifetime)

  return {
    'Best setting for everyone': best(),
    'Best setting by team': best('team'),
    'Every setting': {
      ...savings(['team', 'setting', 'setting_value'], isSetting),
      Billed: saved(['team', 'setting', 'setting_value'], (row) => isSetting(row) && row.billing !== 'subscription'),
    },
    'Saving made by the cache lifetime': { Saved: kept(made, (key) => made[key] > 0) },
    'Cache lifetime by kind of run': { Saves: saved(['ci', 'agent_type', 'setting_value'], isLifetime) },
    'Subagents on another model': savings(['agent_type', 'setting_value'], (row) => row.setting === 'routes'),
    'What each setting would save': { Saves: saved(['setting', 'setting_value'], isSetting) },
    ...(range && {
      'This month': monthFigures(all, range.to, []),
      'This month by team': monthFigures(all, range.to, ['team'], picked.team),
      'Who runs into plan limits': { 'Hours near': hoursNear(), Highest: readings() },
      'Plan use now': { Used: readings({ where: ({ at }) => at > range.to - HOUR_MS / 4 }) },
    }),
    'Budget stops': { Stopped: stops('stopped'), Continued: stops('continued') },
    'Budget stops over time': { Times: sum('budgetReached', ['decision']) },
    'Paid on top of a plan': { Cost: sum('cost', ['user'], (row) => row.billing === 'overage') },
    Cost: costs(),
    Tokens: tokens(),
    'Hit ratio': hitRatio,
    'Active users': { Users: figure('requests', [], { where: (row) => row.ci === 'false', reduce: distinct('user') }) },
    'Cost over time': costs(),
    'Tokens over time': tokens(),
    'Hit ratio over time': hitRatio,
    'Cost by team': costs(['team']),
    'Cost by team, to export': { 'Cost (USD)': Object.fromEntries(byTeamAndKind) },
    'Costliest sessions': { Cost: top50(sum('sessionCost', ['user', 'repository', 'session_id']), asCommand) },
    'CI cost': costs(['repository', 'workflow'], (row) => row.ci === 'true'),
    'Cost by user': costs(['user']),
    'Cost by repository': costs(['repository']),
    'Cost by model': costs(['model', 'effort']),
    'Cost by source': costs(['source']),
    'Rebuild cost': rebuildCosts(),
    'Share of spend': { Share: over(sum('rebuildCost'), sum('cost', [], isPriced)) },
    Rebuilds: rebuildCounts(),
    'Rebuild cost over time': { Cost: sum('rebuildCost', ['cause']) },
    'By cause': rebuilds('cause'),
    'By user': rebuilds('user', 'cause'),
    'By repository': rebuilds('repository'),
    'By model and agent type': rebuilds('model', 'agent_type'),
    'By Claude Code version': {
      Cost: ofVersion('rebuildCost'),
      Requests: ofVersion('requests'),
      'Rebuild rate': over(ofVersion('rebuilds'), ofVersion('requests')),
    },
    'By agent type': { ...costs(['agent_type']), Requests: sum('requests', ['agent_type']) },
    'Costliest subagent runs': { Cost: top50(runs) },
    'One subagent': {
      ...costs(['model'], isTheAgent),
      ...tokens(['model'], isTheAgent),
      ...mapValues({ Requests: 'requests', Rebuilds: 'rebuilds', 'Server tool calls': 'serverToolCalls' }, (metric) =>
        sum(metric, ['model'], isTheAgent),
      ),
    },
    Skills: tools('skill'),
    'MCP servers': tools('mcp'),
    'Built-in tools': tools('builtin'),
    'Server tools': {
      Calls: sum('serverToolCalls', ['tool']),
      'Median duration': figure('serverToolDuration', ['tool'], { reduce: quantile(0.5) }),
    },
    'Time to first chunk': { p95: figure('firstChunk', ['model'], { reduce: quantile(0.95) }) },
    'Request duration': { p95: figure('requestDuration', ['model'], { reduce: quantile(0.95) }) },
    'Who reports': senders('user', 'team', 'provider', 'billing'),
    'Claude Code versions': senders('claude_code_version'),
    'turnmeter versions': senders('service_version'),
    Backlog: { Largest: largest('backlog'), Oldest: largest('backlogAge') },
    Dropped: { Batches: sum('dropped', ['user', 'reason']) },
  }
}
