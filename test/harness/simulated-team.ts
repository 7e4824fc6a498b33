// A made-up company's requests, priced, replayed and measured by the mod's own code. The same for the same arguments.

import { followCache } from '../../src/core/cache/rebuild.ts'
import { PriceBook } from '../../src/core/price/price-book.ts'
import { emptyRequest } from '../../src/core/request.ts'
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts'
import { latestOf } from '../../src/core/what-if/cheaper-models.ts'
import { newLoopState, whatIfsOf } from '../../src/core/what-if/team-replay.ts'
import { Measurer } from '../../src/export/batch/measurements.ts'
import { sender } from './batches.ts'
import { seeded } from './workload.ts'

/** `pauses` is the share of requests that come after the cache has expired. */
const TEAMS = [
  { team: 'payments', size: 7, repositories: ['ledger', 'checkout'], steps: 110, pauses: 0.09 },
  { team: 'platform', size: 6, repositories: ['infrastructure', 'gateway'], steps: 170, pauses: 0.02 },
  { team: 'web', size: 6, repositories: ['storefront', 'design-system'], steps: 80, pauses: 0.05 },
  { team: 'data', size: 4, repositories: ['warehouse'], steps: 100, pauses: 0.07, provider: 'bedrock' },
  { team: 'mobile', size: 3, repositories: ['app'], steps: 80, pauses: 0.04, isOnPlan: true },
]
const WORKFLOWS = [
  ['payments', 'checkout', 'Review pull request'],
  ['web', 'storefront', 'Review pull request'],
  ['platform', 'infrastructure', 'Nightly triage'],
]
const book = new PriceBook()

/** One loop's requests from `at` on, each as a batch. */
function loopBatches(random, resource, loop, { at, steps, pauses, model }) {
  const [measurer, state] = [new Measurer({ sessionIds: true, agentIds: false }), newLoopState()]
  let [context, prefix] = [0, undefined]
  return Array.from({ length: steps }, () => {
    const isExpired = random() < pauses
    const reported = !isExpired && random() < 0.008 ? [random.pick(['tools_changed', 'system_changed'])] : []
    at += Math.round(isExpired ? 360_000 + random() * 900_000 : 4000 + random() * 40_000)
    const cacheRead = isExpired || reported.length > 0 ? 0 : context
    context += Math.round(context === 0 ? 22_000 : 300 + random() ** 2 * 4500)
    const [input, output] = [Math.ceil(random() * 40), Math.ceil(60 + random() ** 2 * 1600)]
    const tokens = { input, output, cacheRead, cacheCreation: context - cacheRead, cacheCreation1h: 0 }
    const request = { ...emptyRequest(loop, at), modelId: latestOf(model), source: 'step', outcome: 'ok', tokens }
    const followed = followCache(prefix, request, { reported })
    prefix = followed.prefix
    const priced = book.price({ ...request, rebuild: followed.rebuild })
    const whatIfs = measurer.ofWhatIf(priced, whatIfsOf(priced, state, book))
    return { resource, at, points: [...measurer.ofRequest(priced, book), ...whatIfs] }
  })
}

function sessionBatches(random, resource, shape) {
  const hex = (length) => Array.from({ length }, () => Math.floor(random() * 16).toString(16)).join('')
  const session = [8, 4, 4, 4, 12].map(hex).join('-')
  const main = loopBatches(random, resource, { session, agentId: 'main', agentType: 'main' }, shape)
  const child = { session, agentId: `a${hex(16)}`, agentType: 'Explore' }
  return [...main, ...loopBatches(random, resource, child, { ...shape, at: main.at(-1).at, steps: 12, pauses: 0 })]
}

const PEOPLE = TEAMS.flatMap((team) => Array.from({ length: team.size }, () => team)).map((team, index) => {
  return { ...team, user: `dev-${String(index + 1).padStart(2, '0')}@example.com` }
})

/** Batches in time order. One session runs away on the 17th day, and two people stop reporting after the 12th. */
export function simulatedTeam(start, days) {
  const batches = []
  for (let day = 0; day < days; day++) {
    const [random, morning] = [seeded(day), start + day * DAY_MS + 7 * HOUR_MS]
    const isWeekend = new Date(morning).getUTCDay() % 6 === 0
    for (const [index, { user, team, repositories, provider, isOnPlan, pauses, steps }] of PEOPLE.entries()) {
      const isRunaway = day === 16 && index === 8
      if ((day > 11 && index % 11 === 4) || (!isRunaway && random() < (isWeekend ? 0.9 : 0.1))) continue
      const account = provider ? { provider, billing: 'cloud' } : { billing: isOnPlan ? 'subscription' : 'api' }
      for (const at of [morning, morning + 6 * HOUR_MS]) {
        const resource = sender({ user, team, repository: `example/${random.pick(repositories)}`, ...account })
        const usual = { steps: Math.ceil(steps * (0.3 + random())), model: random() < 0.7 ? 'opus' : 'sonnet' }
        const shape = isRunaway && at > morning ? { steps: 480, model: 'opus', pauses: 0.06 } : usual
        batches.push(...sessionBatches(random, resource, { at, pauses, ...shape }))
      }
    }
    for (const [team, repository, workflow] of isWeekend ? [] : WORKFLOWS) {
      for (let run = 0; run < 4; run++) {
        const job = { user: 'ci', ci: 'true', 'service.instance.id': `${repository}-${day}-${run}` }
        const resource = sender({ ...job, team, repository: `example/${repository}`, workflow })
        const shape = { at: morning + run * HOUR_MS, steps: Math.ceil(10 + random() * 40), pauses: 0, model: 'sonnet' }
        batches.push(...sessionBatches(random, resource, shape))
      }
    }
  }
  return batches.sort((a, b) => a.at - b.at)
}
