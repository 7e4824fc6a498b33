import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { dayOf, monthOf, SPEND_FOLDER, Spending } from '../../../src/mod/budget/spending.ts'
import { tidy } from '../../../src/mod/budget/tidy.ts'

const HOUR_MS = 3_600_000

/** Files in memory. A process that is given `callsLeft` is killed after that many changes. */
function hostOn(paths, clock, callsLeft = Infinity) {
  const change =
    (work) =>
    async (...args) =>
      callsLeft-- > 0 ? work(...args) : new Promise(() => clock.killed())
  const list = async (folder) => {
    const inside = [...paths].filter((path) => path.startsWith(`${folder}/`))
    return [...new Set(inside.map((path) => path.slice(folder.length + 1).split('/')[0]))].map((name) => ({
      name,
      mtimeMs: clock.now,
    }))
  }
  return {
    now: () => clock.now,
    files: {
      list,
      write: change((path) => paths.add(path)),
      remove: change((path) => paths.delete(path)),
      rename: change((from, to) => (paths.delete(from) ? paths.add(to) : Promise.reject(new Error('ENOENT')))),
    },
  }
}

const move = fc.record({
  kind: fc.constantFrom('spend', 'spend', 'spend', 'spend', 'wait', 'wait', 'reload', 'restart', 'tidy'),
  which: fc.nat(2),
  size: fc.integer({ min: 1, max: 60 }),
})

test('however processes spend, reload, restart and tidy, each sees the whole day and month', async () => {
  let folded = 0
  const property = fc.asyncProperty(fc.array(move, { maxLength: 60, size: 'max' }), async (moves) => {
    const [paths, clock, spent] = [new Set(), { now: Date.UTC(2027, 0, 24) }, {}]
    const start = () => new Spending(hostOn(paths, clock), async () => '/config', { hasBudget: true }, assert.fail)
    const processes = [start(), start(), start()]
    for (const { kind, which, size } of moves) {
      clock.now += kind === 'wait' ? size * HOUR_MS : 5000
      const own = processes[which]
      const entry = { at: clock.now, usd: size / 4, loop: {} }
      if (kind === 'reload' || kind === 'restart') processes[which] = start()
      if (kind === 'reload') processes[which].inherit(own.state)
      // A copy that has been replaced sees the request that was under way, and passes it on too.
      if (kind === 'reload' || kind === 'spend') {
        for (const copy of new Set([own, processes[which]])) copy.entry(entry)
        for (const period of [dayOf, monthOf]) spent[period(clock.now)] = (spent[period(clock.now)] ?? 0) + entry.usd
      }
      if (kind === 'tidy') {
        const killed = new Promise((resolve) => Object.assign(clock, { killed: resolve }))
        await Promise.race([killed, tidy(hostOn(paths, clock, size % 8), `/config/${SPEND_FOLDER}`)])
      }
      await Promise.all([own, ...processes].map((copy) => copy.flush()))
      for (const [budget, period] of [
        ['daily', dayOf],
        ['monthly', monthOf],
      ]) {
        await processes[size % 3].read(budget, '')
        assert.equal(processes[size % 3].standing(budget, '').spent, spent[period(clock.now)] ?? 0, budget)
      }
    }
    folded += [...paths].filter((path) => path.includes('day_')).length
  })
  await fc.assert(property, { seed: 14, numRuns: Number(process.env.RUNS ?? 200) })
  assert.ok(folded > 0)
})
