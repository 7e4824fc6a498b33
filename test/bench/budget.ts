// How far a runaway gets past its budget, at $1 a request, and what a budget adds to each request.
import { machine } from '../harness/claude.ts'
import { runaway, spentAt } from '../harness/runaway.ts'
import { scoped } from '../harness/scoped.ts'
import { interleaved, median, printTable, timed } from './peers.ts'

const ROUNDS = 5
const CASES = [
  ['One loop', 20, 0, ['loop']],
  ['10 subagents, 0.1 s a request', 50, 100, ['fan out']],
  ['10 processes, 0.1 s a request', 200, 100, Array(10).fill('loop')],
  ['10 processes, 1 s a request', 50, 1000, Array(10).fill('loop')],
]

const rows = [['Runaway', 'Budget', 'Over it, median', 'Most']]
for (const [name, dailyBudget, delayMs, prompts] of CASES) {
  const over = []
  for (let round = 0; round < ROUNDS; round++) {
    await scoped(async (t) => {
      const dev = await machine(t, { script: runaway({ delayMs }), options: { dailyBudget } })
      await Promise.all(prompts.map((prompt) => dev.run(['-p', prompt])))
      over.push(spentAt(dev.api) - dailyBudget)
    })
  }
  rows.push([name, ...[dailyBudget, median(over), Math.max(...over)].map((usd) => `$${usd}`)])
}
printTable(rows)

await scoped(async (t) => {
  const setups = [{}, { sessionBudget: 1000, dailyBudget: 1000, monthlyBudget: 1000 }]
  const sessions = await Promise.all(setups.map(async (options) => (await machine(t, { options })).converse()))
  const [without, budgeted] = await interleaved(sessions, 300, (session) => timed(() => session.say('go')))
  const added = median(budgeted.map((ms, round) => ms - without[round]))
  console.log(`All three budgets add ${added.toFixed(1)} ms to a turn of one request.`)
})
