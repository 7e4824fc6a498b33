// For each alert, data that just fires it, and the same data with one thing just short.
// A series is [metric{labels}, { minute: value }], and rules are judged at minute NOW.

export const NOW = 120
const DEV = 'user="dev-1@example.com", team="web"'
const CI = 'user="ci", ci="true"'
const UNATTENDED = 'user="unattended", ci="false"'
const VERSION = 'claude_code_version="2.1.400"'
const COLLECTOR = 'job="turnmeter-collector"'
const FORWARDER = 'job="turnmeter-forwarder"'
const SET_ASIDE = 'forwarder_set_aside_points_total'

const at = (value, minute = NOW - 15) => ({ [minute]: value })
const eachMinute = (valueAt, from = 0) =>
  Object.fromEntries(Array.from({ length: NOW - from + 1 }, (_, index) => [from + index, valueAt(from + index)]))
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))

/** One of `users` has what is left of `total` when each of the others has 1. */
const spread = (metric, labels, users, total) =>
  times(users, (index) => [`${metric}{${labels}, user="dev-${index}"}`, at(index === 0 ? total - users + 1 : 1)])

/** A counter that the collector starts at its first error. */
const fresh = (name, labels, count, job = COLLECTOR) => [[`${name}{${job}${labels}}`, eachMinute(() => count, NOW - 3)]]

/** One that was there before, and grew in the middle of the window. */
const grown = (name, labels, count, job = COLLECTOR) => [
  [`${name}{${job}${labels}}`, eachMinute((minute) => (minute < NOW - 7 ? 5000 : 5000 + count))],
]

const spent = (labels, usd, minute) => [
  [`turnmeter_cost{${labels}, model="claude-opus-5-6", billing="overage"}`, at(usd - 1, minute)],
  [`turnmeter_cost{${labels}, model="claude-haiku-5-5", billing="api"}`, at(1, minute)],
  [`turnmeter_cost{${labels}, model="claude-fable-5-2", billing="subscription"}`, at(1e6, minute)],
]

const FAST_HOUR = { usd: 100.01, minute: NOW - 59 }
const NOT_FAST = [{ usd: 30 }, { minute: NOW - 5 }, { ...FAST_HOUR, usd: 100 }, { ...FAST_HOUR, minute: NOW - 60 }]

export const CASES = {
  RepeatedRebuilds: {
    series: ({ count = 5, usd = 3, costliest = 4, tokens = 1000, cause = 'expired', ci = 'false' }) => [
      [`turnmeter_cache_rebuilds{${DEV}, ci="${ci}", cause="${cause}"}`, at(count - 1)],
      [`turnmeter_cache_rebuilds{${DEV}, ci="${ci}", cause="tools_changed"}`, at(1, NOW - 50)],
      [`turnmeter_cache_rebuilt_tokens{${DEV}, ci="${ci}", cause="${cause}"}`, at(tokens)],
      [
        `turnmeter_cache_rebuild_cost{${DEV}, ci="${ci}", cause="${cause}"}`,
        usd ? { ...at(usd), ...at(costliest, NOW - 20) } : {},
      ],
    ],
    labels: { audience: 'person', user: 'dev-1@example.com', team: 'web' },
    summary: 'dev-1@example.com rebuilt the prompt cache 5 times in an hour',
    description: 'Rebuilds by cause: expired (4), tools_changed (1). They cost $7.00 more than cache hits.',
    dashboard: 'rebuilds?from=now-24h&to=now&var-user=dev-1%40example.com',
    quiet: [
      { count: 4 },
      { usd: 2.99, costliest: 9, tokens: 1e6 },
      { cause: 'compaction' },
      { ci: 'true' },
      { usd: null, tokens: 499_999 },
    ],
    firing: [{ usd: null, tokens: 500_000 }],
  },
  CostlyRebuild: {
    series: ({ usd = 10, cause = 'model_changed' }) => [
      [
        `turnmeter_cache_rebuild_cost{${DEV}, model="claude-opus-5-6", cause="${cause}"}`,
        { ...at(usd), ...at(1, NOW - 5) },
      ],
    ],
    labels: {
      audience: 'person',
      user: 'dev-1@example.com',
      team: 'web',
      model: 'claude-opus-5-6',
      cause: 'model_changed',
    },
    summary: 'One cache rebuild cost dev-1@example.com $10.00',
    description:
      'Cause: model_changed, on claude-opus-5-6. Pick the model at the start, or give the other model a subagent.',
    dashboard: 'rebuilds?from=now-24h&to=now&var-user=dev-1%40example.com',
    quiet: [{ usd: 9.99 }, { cause: 'compaction' }],
  },
  HitRatioFalling: {
    series: ({ read = 849, requests = 200, users = 3 }) => [
      ['turnmeter_tokens_cache_read{team="web"}', { 0: 950, ...(read && at(read)) }],
      ['turnmeter_tokens_input{team="web"}', { 0: 50, ...at(1000 - read) }],
      ['turnmeter_cache_rebuilds{team="web", cause="history_changed"}', at(40)],
      ['turnmeter_cache_rebuild_cost{team="web", cause="history_changed"}', at(12.5)],
      ...spread('turnmeter_version_requests', 'team="web"', users, requests),
    ],
    labels: { audience: 'team', team: 'web' },
    summary: 'The cache hit ratio of web fell to 84.9%',
    description: 'It is usually 95%. Rebuilds by cause: history_changed (40). They cost $12.50 more than cache hits.',
    dashboard: 'rebuilds?from=now-24h&to=now&var-team=web',
    quiet: [{ read: 851 }, { requests: 199 }, { users: 2 }],
    firing: [{ read: 0 }],
  },
  VersionRebuildsMore: {
    series: ({ rebuilds = 30, requests = 499, users = 3, otherRequests = 1000, otherRebuilds = 20 }) => [
      ['turnmeter_version_requests{claude_code_version="2.1.358"}', { 0: otherRequests }],
      ...(otherRebuilds
        ? [['turnmeter_cache_rebuilds{claude_code_version="2.1.358", cause="expired"}', { 0: otherRebuilds }]]
        : []),
      [`turnmeter_version_requests{${VERSION}}`, at(requests)],
      [`turnmeter_cache_rebuild_cost{${VERSION}, cause="unknown"}`, at(9)],
      ...spread('turnmeter_cache_rebuilds', `${VERSION}, cause="unknown"`, users, rebuilds),
    ],
    labels: { audience: 'team', claude_code_version: '2.1.400' },
    summary: 'Claude Code 2.1.400 rebuilds the cache on 6.012% of requests',
    description: 'Other versions: 2%. Rebuilds by cause: unknown (30). They cost $9.00 more than cache hits.',
    dashboard: 'rebuilds?from=now-24h&to=now',
    quiet: [{ requests: 501 }, { rebuilds: 29, requests: 100 }, { users: 2 }, { otherRequests: 999, requests: 100 }],
    firing: [{ otherRebuilds: 0 }],
  },
  UserSpendingFast: {
    series: ({ usd = 30.01, minute = NOW - 4, who = DEV }) => spent(`${who}, repository="example/app"`, usd, minute),
    labels: { audience: 'person', user: 'dev-1@example.com' },
    summary: 'dev-1@example.com spent $30.01 in 5 minutes, and $30.01 in an hour',
    description: 'The largest part is $29.01 in example/app on claude-opus-5-6, billed as overage.',
    dashboard: 'spend?from=now-24h&to=now&var-user=dev-1%40example.com',
    quiet: [...NOT_FAST, { who: CI }, { who: UNATTENDED }],
    firing: [FAST_HOUR],
  },
  UserOverBudget: {
    series: ({ usd = 500.01, who = DEV }) => spent(who, usd),
    labels: { audience: 'person', user: 'dev-1@example.com' },
    summary: 'dev-1@example.com spent $500.01 in 24 hours',
    description: 'The budget is $500.00. The largest part is $499.01 on claude-opus-5-6, billed as overage.',
    dashboard: 'spend?from=now-24h&to=now&var-user=dev-1%40example.com',
    quiet: [{ usd: 500 }, { who: CI }, { who: UNATTENDED }],
  },
  JobsSpendingFast: {
    series: ({ usd = 30.01, minute = NOW - 4, who = CI, second = 'example/app' }) => [
      ...spent(`${who}, team="web", repository="example/app", instance="1"`, usd - 10, minute),
      ...spent(`${who}, team="web", repository="${second}", instance="2"`, 10, minute),
    ],
    labels: { ci: 'true', team: 'web', repository: 'example/app' },
    summary: 'CI jobs of web in example/app spent $30.01 in 5 minutes, and $30.01 in an hour',
    description: 'The largest part is $28.01 in example/app on claude-opus-5-6, billed as overage. Runs: 2.',
    dashboard: 'spend?from=now-24h&to=now&var-ci=true&var-team=web&var-repository=example%2Fapp',
    quiet: [...NOT_FAST, { second: 'example/other' }, { who: 'user="dev-1@example.com", ci="false"' }],
    firing: [FAST_HOUR, { who: UNATTENDED }, { who: 'user="release-bot", ci="true"' }],
  },
  JobsOverBudget: {
    series: ({ usd = 500.01, who = UNATTENDED }) => spent(`${who}, instance="run"`, usd, 1),
    labels: { ci: 'false' },
    summary: 'Unattended runs spent $500.01 in 24 hours',
    description: 'The budget is $500.00. The largest part is $499.01 on claude-opus-5-6, billed as overage. Runs: 1.',
    dashboard: 'spend?from=now-24h&to=now&var-ci=false',
    quiet: [{ usd: 500 }, { who: DEV }],
    firing: [{ who: CI }],
  },
  TeamOverBudget: {
    series: ({ usd = 10_000.01, team = 'platform' }) => spent(`team="${team}"`, usd),
    labels: { audience: 'team', team: 'platform' },
    summary: 'platform has spent $10000.01 this month',
    description: 'The budget is $10000.00. The costliest model: claude-opus-5-6, $9999.01.',
    dashboard: 'budgets?from=now-24h&to=now&var-team=platform',
    quiet: [{ usd: 10_000 }, { team: 'web' }],
  },
  // Minute NOW is 02:00 on 1 January in a new store, so the forecast is 1 + 30.92 / 7 times what is spent.
  TeamForecastOverBudget: {
    series: ({ usd = 1846.16, team = 'platform' }) => [...spent(`team="${team}"`, usd), ...spent('team="data"', 50)],
    labels: { audience: 'team', team: 'platform' },
    summary: 'platform is on course to spend $10000.03 this month',
    description:
      'The budget is $10000.00. So far $1846.16 is spent, and the pace of the last 14 days is $263.74 a day.',
    dashboard: 'budgets?from=now-24h&to=now&var-team=platform',
    quiet: [{ usd: 1846.15 }, { team: 'web' }, { usd: 10_000.01 }],
    firing: [{ usd: 10_000 }],
  },
  OrganizationOverBudget: {
    series: ({ usd = 50_000.01 }) => [...spent('team="web"', usd - 10), ...spent('team="data"', 10)],
    labels: { audience: 'team' },
    summary: 'The organization has spent $50000.01 this month',
    description: 'The budget is $50000.00. The costliest model: claude-opus-5-6, $49998.01.',
    dashboard: 'budgets?from=now-24h&to=now',
    quiet: [{ usd: 50_000 }],
  },
  OrganizationForecastOverBudget: {
    series: ({ usd = 9230.78 }) => [...spent('team="web"', usd - 10), ...spent('team=""', 10)],
    labels: { audience: 'team' },
    summary: 'The organization is on course to spend $50000.06 this month',
    description:
      'The budget is $50000.00. So far $9230.78 is spent, and the pace of the last 14 days is $1318.68 a day.',
    dashboard: 'budgets?from=now-24h&to=now',
    quiet: [{ usd: 9230.76 }, { usd: 50_000.01 }],
  },
  UnpricedSpend: {
    series: ({ usd = 10, price = 'unpriced' }) => [
      [`turnmeter_cost{${DEV}, model="ours", price="${price}"}`, at(usd - 1)],
      [`turnmeter_cost{${CI}, model="ours", price="unpriced"}`, at(1, 1)],
    ],
    labels: { model: 'ours' },
    summary: 'ours has no price, and Claude Code guesses $10.00 for 24 hours of it',
    dashboard: 'spend?from=now-24h&to=now&var-model=ours',
    quiet: [{ usd: 9.99 }, { price: 'custom' }],
  },
  TokensWithoutCost: {
    series: ({ output = 1, pricedBy = 'b' }) => [
      ...['input', 'cache_read', 'cache_creation'].map((kind) => [
        `turnmeter_tokens_${kind}{instance="a", model="ours"}`,
        at(333_333),
      ]),
      ['turnmeter_tokens_output{instance="a", model="ours"}', output ? at(output) : {}],
      ['turnmeter_cost{instance="a", model="claude-opus-5-6"}', at(1)],
      [`turnmeter_cost{instance="${pricedBy}", model="ours"}`, at(1)],
    ],
    labels: { model: 'ours' },
    summary: 'ours used 1000000 tokens in 24 hours with no cost at all',
    dashboard: 'spend?from=now-24h&to=now&var-model=ours',
    quiet: [{ output: 0 }, { pricedBy: 'a' }],
  },
  DataDropped: {
    series: ({ batches = 10 }) => [['turnmeter_export_dropped{user="dev-1@example.com", reason="disk"}', at(batches)]],
    labels: { reason: 'disk' },
    summary: 'Machines of (no team) dropped 10 batches in an hour',
    description: 'Reason: disk. Their requests are missing from every total.',
    quiet: [{ batches: 9 }],
  },
  SendersBehind: {
    series: ({ installations = 5, batches = 100 }) =>
      times(installations, (index) => [
        `turnmeter_export_backlog{instance="${index}"}`,
        { ...at(batches), ...at(0, NOW - 10) },
      ]),
    summary: '5 installations came back with a backlog in an hour',
    quiet: [{ installations: 4 }, { batches: 99 }],
  },
  SendersRefused: {
    series: ({ posts = 10, status = 401, counter = fresh }) =>
      counter('http_server_request_duration_count', `, http_response_status_code="${status}"`, posts),
    labels: { http_response_status_code: '401' },
    summary: 'The collector answered 10 posts with status 401 in 15 minutes',
    quiet: [{ posts: 9 }, { status: 200 }, { counter: grown, posts: 9 }],
    firing: [{ counter: grown }],
  },
  DataNotAdmitted: {
    series: ({ points = 100, filter = 'admit' }) =>
      fresh('otelcol_processor_filter_datapoints_filtered', `, filter="filter/${filter}"`, points),
    summary: 'The collector discarded 100 points in 15 minutes',
    quiet: [{ points: 99 }, { filter: 'subagents' }],
  },
  TooManySeries: {
    series: ({ points = 1, reason = 'excess' }) => grown(SET_ASIDE, `, reason="${reason}"`, points, FORWARDER),
    summary: '1 points were over the series limit in 15 minutes',
    quiet: [{ points: 0 }, { reason: 'refused' }],
  },
  DataRefused: {
    series: ({ reason = 'refused', points = 1, counter = fresh }) =>
      counter(SET_ASIDE, `, reason="${reason}"`, points, FORWARDER),
    summary: 'The store refused 1 points in 15 minutes',
    quiet: [{ counter: grown, points: 0 }],
    firing: [{ counter: grown }],
  },
  QueueStuck: {
    series: ({ minutes = 15, from = 0 }) => [
      [`forwarder_queue_bytes{${FORWARDER}}`, eachMinute((minute) => (minute > NOW - minutes ? 1 : 0), from)],
    ],
    summary: "The forwarder's queue has held at least 1 bytes for 15 minutes",
    quiet: [{ minutes: 14 }, { from: NOW - 2 }],
  },
  IngestStopped: {
    now: 7 * 24 * 60 + NOW,
    series: ({ users = 5, lastReport = NOW - 100 }) =>
      times(users, (index) => [
        `turnmeter_version_requests{user="dev-${index}"}`,
        { [NOW - 45]: 1, [7 * 24 * 60 + lastReport]: 1 },
      ]),
    summary: 'Nobody has reported for an hour and a half',
    description: 'In the same hour a week ago, 5 users did.',
    quiet: [{ users: 4 }, { lastReport: NOW - 85 }],
  },
  ProgramDown: {
    series: ({ missed = 10 }) => [[`up{${COLLECTOR}}`, eachMinute((minute) => (minute > NOW - missed ? 0 : 1))]],
    labels: { job: 'turnmeter-collector' },
    summary: 'turnmeter-collector missed 10 scrapes in 10 minutes',
    quiet: [{ missed: 9 }],
  },
}
