// The real Claude Code on several machines, through the real stack: the Savings dashboard against `advise`.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { machine } from '../../harness/claude.ts'
import { movableClock } from '../../harness/clock.ts'
import { commandAt } from '../../harness/command.ts'
import { bash, subagent } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { panelFrames } from '../../harness/grafana-frames.ts'
import { promptCache } from '../../harness/prompt-cache.ts'
import { serve } from '../../harness/serve.ts'
import { startStack } from '../../harness/stack.ts'
import { shownCells, storePanels } from '../stack/panel-checks.ts'

const words = (tokens, seed) => `${seed} `.padEnd(tokens * 4, 'some words ')

/** Each sitting is a process of its own, which resumes the one before. A number is a pause in minutes. */
async function play(t, stack, team, settings, sittings) {
  // With the collector's `Date`, the mod would take each pause for a clock running ahead, and hold a batch back that long.
  const undated = await serve(async ({ url, headers }, response, body) => {
    const reply = await fetch(stack.endpoint + url, { method: 'POST', headers, body })
    response.sendDate = false
    response.writeHead(reply.status, { 'content-type': 'application/json' }).end(await reply.text())
  })
  t.after(undated.close)
  const options = { ...stack.destination, endpoint: undated.url, team }
  const dev = await machine(t, { settings, options })
  const clock = movableClock(dev.root)
  // It starts in the past, since a store takes no points from the future.
  let [shift, turn, resume] = [-6 * 3600, 0, []]
  clock.shift(shift)
  const usageOf = promptCache(() => Date.now() + shift * 1000)
  dev.api.script = ({ body, prompt, step, isCompaction }) => {
    const output = isCompaction ? 3000 : 200
    const tool = prompt === 'delegate' ? subagent('look around') : bash('pwd')
    const text = isCompaction ? `<summary>${words(output, 'so far')}</summary>` : words(output, step)
    return { text, tools: !isCompaction && step === 0 ? [tool] : undefined, usage: { ...usageOf(body), output } }
  }
  for (const sitting of sittings) {
    const session = dev.converse(resume, { env: clock.env })
    for (const item of sitting) {
      if (typeof item === 'number') shift += item * 60
      clock.shift(shift)
      resume = ['--resume', (await session.say(typeof item === 'number' ? words(20_000, turn++) : item)).session_id]
    }
    await session.end()
  }
  const advice = await commandAt(dev.home).json(['advise'])
  return { team, ...advice, compactions: dev.api.requests.filter(({ isCompaction }) => isCompaction).length }
}

test('the Savings dashboard shows what advise says, summed over the same machines', async (t) => {
  const stack = await startStack(t)
  const pauses = [1, 12, 2, 25, 1, 8, 1]
  const machines = await Promise.all([
    play(t, stack, 'api', {}, [
      [...pauses, 'delegate'],
      [90, ...pauses],
      [20, 1],
    ]),
    play(t, stack, 'api', { autoCompactWindow: 300_000 }, [
      [...pauses, ...pauses, 1, 1, '/compact'],
      [10, 'delegate', 1],
    ]),
    play(t, stack, 'web', { promptCacheTtl: '1h', autoCompactWindow: 200_000 }, [[...pauses, ...pauses, 'delegate']]),
  ])
  assert.deepEqual(
    machines.map(({ compactions }) => compactions),
    [0, 2, 1],
  )

  const savedBy = (some, setting, value, end = 'costUsd') =>
    some.reduce((usd, { costUsd, policies }) => {
      const policy = policies.find((one) => one.setting === setting && `${one.value}` === value)
      return usd + costUsd - policy[end]
    }, 0)
  const ofTeam = (team) => machines.filter((one) => one.team === team)
  const range = { from: Date.now() - 86_400_000, to: Date.now() + 86_400_000 }
  const cellsOf = async (title) => {
    const { panel, queries } = storePanels().find((one) => one.panel.title === title)
    return shownCells(panel, await panelFrames(stack.queryUrl, panel, queries, range))
  }
  const assertSame = (shown, expected, what) =>
    assert.ok(Math.abs(shown - expected) < 1e-5, `${what}: ${shown} for ${expected}`)
  const ENDS = { Saves: 'costUsd', 'At least': 'mostCostUsd' }

  await eventually(async () => {
    const cells = await cellsOf('Every setting')
    for (const team of ['api', 'web']) {
      for (const { setting, value } of machines[0].policies.filter((one) => one.setting !== 'routes')) {
        for (const [name, end] of Object.entries(ENDS)) {
          const isIt = ({ labels }) =>
            labels.team === team && labels.setting === setting && labels.setting_value === `${value}`
          const shown = cells.find((cell) => cell.name === name && isIt(cell))?.value ?? 0
          assertSame(shown, savedBy(ofTeam(team), setting, `${value}`, end), `${team}, ${setting} ${value}, ${name}`)
        }
      }
    }
  })

  const routes = (await cellsOf('Subagents on another model')).filter(({ labels }) => labels.setting_value === 'sonnet')
  assert.equal(routes.length, 2)
  for (const { name, value } of routes)
    assertSame(value, savedBy(machines, 'routes', 'general-purpose=sonnet', ENDS[name]), name)

  const best = (await cellsOf('Best setting by team')).find(
    ({ name, labels }) => name === 'Saves' && labels.team === 'api',
  )
  assert.deepEqual(best.labels, { team: 'api', setting: 'promptCacheTtl', setting_value: '1h' })
  assertSame(best.value, savedBy(ofTeam('api'), 'promptCacheTtl', '1h'), 'the best')

  const made = (await cellsOf('Saving made by the cache lifetime')).filter(
    ({ labels }) => labels.setting === 'promptCacheTtl',
  )
  assert.deepEqual(
    made.map(({ labels }) => `${labels.team} ${labels.setting_value}`),
    ['web 5m'],
  )
  assertSame(made[0].value, -savedBy(ofTeam('web'), 'promptCacheTtl', '5m'), 'the saving made')
  assert.ok(best.value > 1 && made[0].value > 1)
})
