// A person at a terminal, with turnmeter and a neighbouring mod that also draws a band and a line.
import assert from 'node:assert/strict'
import { appendFileSync, cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../../scripts/paths.ts'
import { machine, writeFiles } from '../../harness/claude.ts'
import { eventually } from '../../harness/eventually.ts'
import { copyPlugin } from '../../harness/plugin-copy.ts'
import { openTerminal } from '../../harness/terminal.ts'

export const WIDTHS = [60, 160]

const NEIGHBOUR = `export const register = (on) => {
  on('ui.render', { component: 'AbovePrompt' }, ($, e) => $.ui.resolve(e).Text({ children: 'the neighbour band' }))
  on('turn.complete', async ($, e, next) => ({ ...(await next(e)), ...(e.agentId ? {} : { text: 'neighbour line' }) }))
}`

/** A script from the replies to each prompt. A prompt's last reply, like any that is not listed, is "done: PROMPT". */
export const replying =
  (replies) =>
  ({ prompt, step, isCompaction }) => {
    if (isCompaction) return { text: '<summary>short</summary>' }
    const reply = replies[prompt]?.[step] ?? {}
    return reply.tools ? reply : { text: `done: ${prompt.slice(0, 20)}`, ...reply }
  }

export const call = (name, input, more = {}) => ({ tools: [{ name, input }], ...more })

export const subagent = (prompt, more = {}, type = 'Explore') =>
  call('Agent', { subagent_type: type, description: 'helper', prompt }, more)

export async function desk(t, { columns = 160, rows = 70, args = [], mods = {}, files = {}, ...setup } = {}) {
  const person = await machine(t, setup)
  writeFiles(person.work, files)
  const plugin = copyPlugin(person.root)
  for (const part of ['bin', 'dist/cli']) cpSync(join(ROOT, part), join(plugin, part), { recursive: true })
  const others = Object.entries({ neighbour: NEIGHBOUR, ...mods }).map(([name, source]) => person.mod(name, source))
  const logFile = join(person.root, 'debug.log')
  const log = () => readFileSync(logFile, 'utf8')
  const run = { columns, rows, plugins: [plugin, ...others], args: ['--debug-file', logFile, ...args] }
  const terminal = await openTerminal(person, run)
  await terminal.sees(/the neighbour band/)

  /** The screen as one line, so that a pattern holds wherever the text wraps. */
  const flat = () => terminal.screen().replace(/[\s│]+/g, ' ')
  const reads = (pattern) =>
    eventually(() => assert.ok(pattern.test(flat()), `The screen never read ${pattern}:\n${terminal.screen()}`))

  return {
    ...terminal,
    person,
    flat,
    reads,
    async turn(prompt) {
      await terminal.say(prompt)
      await reads(new RegExp(`done: ${prompt} .*neighbour line`))
    },
    async reload() {
      const loads = () => log().match(/turnmeter.*reloaded|reloaded.*turnmeter/g)?.length ?? 0
      const before = loads()
      appendFileSync(join(plugin, 'hooks/register.ts'), '\n// changed\n')
      await eventually(() => assert.ok(loads() > before, 'The mod was not reloaded'))
    },
    /** No hook failed, no drawing was refused, and no fault was swallowed. */
    assertNoFaults() {
      const ours = log()
        .split('\n')
        .filter((line) => /turnmeter(?!-)/.test(line))
      assert.ok(ours.length > 0)
      assert.deepEqual(
        ours.filter((line) => / fault:|\) refused|hook failed|threw|no hunks|\[(ERROR|WARN)\]/.test(line)),
        [],
      )
    },
  }
}
