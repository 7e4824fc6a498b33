// A few people's spend, in amounts that can be added up by eye.
import { DAY_MS } from '../../../src/core/time.ts'
import { point, sender } from '../../harness/batches.ts'
import { requestPoints } from '../../harness/workload.ts'

/** Would break out of a PromQL string, a page's script and a spreadsheet's cell. */
export const HOSTILE = `=1+1;"} or {a=~".*\\",</script><img src=x onerror=alert(1)>$__range é`
export const SESSIONS = ['aaaaaaaa-0000-4000-8000-000000000001', 'bbbbbbbb-0000-4000-8000-000000000002']

const TODAY = Math.floor(Date.now() / DAY_MS) * DAY_MS
const noon = (daysAgo) => TODAY - (daysAgo - 0.5) * DAY_MS
export const day = (daysAgo) => new Date(noon(daysAgo)).toISOString().slice(0, 10)
export const PERIOD = ['--since', day(12), '--until', day(1)]

/** One request. Its tokens follow from its dollars: $1 is 100 of input, 200 of output, 400 read and 800 written. */
export function spent(cost, at, who, { loop, rebuild, more = [] } = {}) {
  const tokens = { input: 100 * cost, output: 200 * cost, cacheRead: 400 * cost, cacheCreation: 800 * cost }
  return { resource: sender(who), at, points: [...requestPoints({ tokens, cost, rebuild }, loop), ...more] }
}

const session = (id, usd) => point('sessionCost', usd, { 'session.id': id })
const whatIf = (metric, usd, setting, value, type = 'main') =>
  point(metric, usd, { setting, 'setting.value': value, 'agent.type': type })

const ann = { user: 'ann@example.com', team: 'web', repository: 'example/shop' }
const bob = { user: 'bob@example.com', team: 'data', provider: 'bedrock', billing: 'cloud' }
const job = { user: 'ci', ci: 'true', team: 'web', repository: 'example/shop' }
const sonnet = { loop: { model: 'claude-sonnet-5-6' } }

/** $44 billed, $7 on a plan and $1 unpriced. Bob's last live report is 12 days old. */
export const COMPANY = [
  spent(20, noon(12), bob, {
    ...sonnet,
    more: [
      whatIf('whatIfChange', -6, 'autoCompactWindow', '200000'),
      whatIf('whatIfMargin', 2, 'autoCompactWindow', '200000'),
    ],
  }),
  spent(5, noon(10), { ...ann, user: 'ann@example.org' }, { more: [session(SESSIONS[1], 5)] }),
  spent(4, noon(3), { ...bob, backfill: 'true' }, sonnet),
  spent(1, noon(3), ann, { loop: { model: 'mine', price: 'unpriced' }, more: [session(SESSIONS[0], 1)] }),
  spent(10, noon(2), ann, {
    rebuild: { tokens: 5000, cost: 2, cause: 'expired' },
    more: [
      session(SESSIONS[0], 10),
      session('$(touch x)', 99),
      whatIf('whatIfChange', -3, 'promptCacheTtl', '1h'),
      whatIf('whatIfChange', 0.5, 'subagentPromptCacheTtl', '1h', 'Explore'),
      whatIf('whatIfChange', -5, 'routes', 'haiku', 'Explore'),
    ],
  }),
  spent(7, noon(2), { user: 'cy@example.com', billing: 'subscription' }),
  spent(3, noon(2), { ...job, workflow: 'Review' }),
  spent(2, noon(1), { ...job, team: HOSTILE, repository: HOSTILE, workflow: HOSTILE }),
]

/** Ann has two addresses and moves to data. Bob has left. Dee has never reported, and Cy is not on it. */
export const ROSTER = `Name,Email,Team,Cost centre,From,Until
Ann,ann@example.com; ann@example.org,Web,CC-1,,${day(4)}
Ann,,data,CC-2,${day(3)},
Bob,bob@example.com,data,CC-2,,${day(3)}
Dee,dee@example.com,data,CC-2,,
`
