// Loops that spend $708 with a warm cache and no rebuild, the alert that each must fire, and after how long.
import { HOUR_MS } from '../../../src/core/time.ts'
import { sender } from '../../harness/batches.ts'
import { requestPoints } from '../../harness/workload.ts'

const REQUESTS = 1200
const POINTS = requestPoints({ tokens: { cacheRead: 150_000, output: 28_000 }, cost: 0.59 }, {})

/** Each `perRun` requests are an installation of their own. */
function loop(attributes, { hours = 1, perRun = REQUESTS } = {}) {
  const runOf = (index) => `${attributes.repository}-${Math.floor(index / perRun)}`
  return (start) =>
    Array.from({ length: REQUESTS }, (_, index) => ({
      resource: sender({ team: 'loops', 'service.instance.id': runOf(index), ...attributes }),
      at: start + (index * hours * HOUR_MS) / REQUESTS + 1,
      points: POINTS,
    }))
}

const CI = { user: 'ci', ci: 'true' }

// At $708 an hour, $30 is passed in the third minute.
export const RUNAWAYS = [
  {
    name: "a person's loop",
    batchesFrom: loop({ user: 'api@example.com', repository: 'loop/api' }),
    alert: 'UserSpendingFast api@example.com',
    minutes: 3,
  },
  {
    name: 'a loop past the limit of a plan',
    batchesFrom: loop({ user: 'plan@example.com', billing: 'overage', repository: 'loop/plan' }),
    alert: 'UserSpendingFast plan@example.com',
    minutes: 3,
  },
  {
    name: 'one CI job',
    batchesFrom: loop({ ...CI, repository: 'loop/job' }),
    alert: 'JobsSpendingFast true loop/job loops',
    minutes: 3,
  },
  {
    name: 'a CI job that is started 600 times',
    batchesFrom: loop({ ...CI, repository: 'loop/retries' }, { perRun: 2 }),
    alert: 'JobsSpendingFast true loop/retries loops',
    minutes: 3,
  },
  {
    name: 'a loop of throwaway containers',
    batchesFrom: loop({ user: 'unattended', repository: 'loop/containers' }, { perRun: 10 }),
    alert: 'JobsSpendingFast false loop/containers loops',
    minutes: 3,
  },
  {
    name: 'a CI job at $177 an hour',
    batchesFrom: loop({ ...CI, repository: 'loop/steady' }, { hours: 4 }),
    alert: 'JobsSpendingFast true loop/steady loops',
    minutes: 34,
  },
  {
    name: 'a CI job at $71 an hour',
    batchesFrom: loop({ ...CI, repository: 'loop/slow' }, { hours: 10 }),
    alert: 'JobsOverBudget true loop/slow loops',
    minutes: 424,
  },
]
