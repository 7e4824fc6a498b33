// Times the views in the real Claude Code, from a key press until tmux shows the result. Needs tmux and Linux.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { machine } from '../harness/claude.ts'
import { scoped } from '../harness/scoped.ts'
import { openTerminal } from '../harness/terminal.ts'
import { call, desk, replying } from '../system/views/desk.ts'
import { median } from './peers.ts'

const ROUNDS = 7
const TURN_REQUESTS = 50
const IDLE_SECONDS = 20

const EMPTY_PANE = `export const register = (on) => {
  on('session.start', async ($, e, next) => (await $.command.register({ name: 'empty', description: 'x' }), next(e)))
  on('command.run', { command: 'empty' }, async ($) => (await $.ui.open({ id: 'e', focus: true, closeOnEscape: true }), {}))
  on('ui.render', { component: 'Pane' }, ($, e) => $.ui.resolve(e).Text({ children: 'an empty pane' }))
}`

const PASS_THROUGH = `export const register = (on) => {
  on('turn.step', async function* ($, e, next) { return yield* next(e) })
  on('tool.call', ($, e, next) => next(e))
}`

const code = (lines, word) =>
  Array.from({ length: lines }, (_, index) => `export const ${word}${index} = f(${index}, 'a')\n`).join('')

async function untilShown(at, key, pattern) {
  const start = performance.now()
  at.press(key)
  while (!pattern.test(at.screen())) {
    if (performance.now() - start > 60_000) throw new Error(`Never saw ${pattern}:\n${at.screen()}`)
    await sleep(2)
  }
  return performance.now() - start
}

async function open(at, command, pattern) {
  at.press('-l', `${command} `)
  await sleep(400)
  return untilShown(at, 'Enter', pattern)
}

async function close(at) {
  at.press('Escape')
  await sleep(400)
}

function print(what, times) {
  const [middle, least, most] = [median(times), Math.min(...times), Math.max(...times)].map(Math.round)
  console.log(`| ${what} | ${middle} ms | ${least} to ${most} ms |`)
}

async function timePane(t, requests) {
  const script = ({ step }) => ({
    usage: { read: step % 50 ? 100_000 : 0, write: step % 50 ? 0 : 100_000 },
    ...(step < requests - 1 ? call('Read', { file_path: `missing-${step}` }) : { text: 'all done' }),
  })
  const at = await desk(t, { script, mods: { empty: EMPTY_PANE } })
  await at.say('go')
  while (!/all done/.test(at.screen())) await sleep(500)
  const [empty, usage] = [[], []]
  for (let round = 0; round < ROUNDS; round++) {
    empty.push(await open(at, '/empty', /an empty pane/))
    await close(at)
    usage.push(await open(at, '/turnmeter', /By model/))
    await close(at)
  }
  print(`A mod's empty pane, after ${requests} requests`, empty)
  print(`\`/turnmeter\`, after ${requests} requests`, usage)
}

async function timeReplay(t, lines) {
  const at = await desk(t, { settings: { permissions: { allow: ['Edit', 'Write'] } } })
  const write = (name) => call('Write', { file_path: join(at.person.work, `${name}.ts`), content: code(lines, name) })
  // Every round has files of its own, so that none finds its diff already highlighted.
  const [opening, stepping] = [[], []]
  for (let round = 0; round < ROUNDS; round++) {
    at.person.api.script = replying({ [`go${round}`]: [write(`a${round}x`), write(`b${round}x`)] })
    await at.turn(`go${round}`)
    opening.push(await open(at, '/replay', new RegExp(`Edit 1 of[^]*\\+export const a${round}x0`)))
    stepping.push(await untilShown(at, 'n', new RegExp(`Edit 2 of[^]*\\+export const b${round}x0`)))
    await close(at)
  }
  print(`\`/replay\`, ${lines} new lines of TypeScript`, opening)
  print('The next step, of the same size', stepping)
}

/** The processor time that a terminal's Claude Code has used, which a busy machine disturbs less than the clock. */
function cpuMs({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')
  return (Number(fields[13]) + Number(fields[14])) * 10
}

async function timeRequests(t) {
  const script = ({ prompt, step }) => ({
    usage: { read: 100_000 },
    ...(step < TURN_REQUESTS - 1 ? call('Read', { file_path: `missing-${step}` }) : { text: `done: ${prompt}` }),
  })
  const sides = []
  for (const [name, { source, options }] of Object.entries({
    'An empty mod': { source: EMPTY_PANE },
    'A mod that passes steps and tool calls through': { source: PASS_THROUGH },
    'turnmeter, band off': { options: { band: false } },
    'turnmeter, band on': {},
  })) {
    const person = await machine(t, { script, options })
    const terminal = await openTerminal(person, source && { plugins: [person.mod('peer', source)] })
    sides.push({ name, terminal, times: [] })
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { terminal, times } of sides) {
      const before = cpuMs(terminal)
      await terminal.say(`go${round}`)
      await terminal.sees(new RegExp(`done: go${round}`))
      times.push((cpuMs(terminal) - before) / TURN_REQUESTS)
    }
  }
  for (const { name, times } of sides) print(name, times)
}

async function idlePercent(t, band) {
  const at = await desk(t, { options: { band }, script: replying({ go: [{ usage: { write: 100_000 } }] }) })
  await at.turn('go')
  await sleep(10_000)
  const before = cpuMs(at)
  await sleep(IDLE_SECONDS * 1000)
  return ((cpuMs(at) - before) / IDLE_SECONDS / 10).toFixed(1)
}

console.log(`| From key to screen | Median of ${ROUNDS} | Range |\n|---|---|---|`)
for (const requests of [5, 500]) await scoped((t) => timePane(t, requests))
for (const lines of [20, 2000, 50_000]) await scoped((t) => timeReplay(t, lines))
console.log(
  `\n| Processor time of a request with a tool call, in a terminal | Median of ${ROUNDS} turns | Range |\n|---|---|---|`,
)
await scoped(timeRequests)
const [off, on] = await Promise.all([false, true].map((band) => scoped((t) => idlePercent(t, band))))
console.log(`\nIdle, Claude Code takes ${off}% of a core with the band off, and ${on}% while it counts down.`)
