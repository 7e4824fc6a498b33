// Photographs the views in the real Claude Code, over a scripted working session.
// Needs tmux, Chromium, and the DejaVu and Symbola fonts.
//
//   npx tsx test/pictures/terminal.ts [folder] [columns]
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { ROOT } from '../../scripts/paths.ts'
import { machine, writeFiles } from '../harness/claude.ts'
import { DAY, HOUR, limitHeaders } from '../harness/plan.ts'
import { login } from '../harness/providers.ts'
import { scoped } from '../harness/scoped.ts'
import { openTerminal } from '../harness/terminal.ts'
import { jsonl, conversation as transcript } from '../harness/transcript.ts'
import { photograph } from './photograph.ts'

const [folder = join(ROOT, 'docs/images'), columns = '140'] = process.argv.slice(2)

const CART = `import { rateFor } from './tax'

export type Item = { price: number; quantity: number }

export function total(items: Item[], country: string): number {
  let sum = 0
  for (const item of items) {
    sum += item.price * item.quantity * (1 + rateFor(country))
  }
  return sum
}
`
const FIXED = `  const net = items.reduce((cents, item) => cents + item.price * item.quantity, 0)
  // Tax is rounded once, on the whole order.
  return net + Math.round(net * rateFor(country))
`

/** Each prompt with its replies. `grows` is what a request adds to the context, and `isCold` loses the cache. */
function conversation(project) {
  const file_path = join(project, 'src/cart.ts')
  const call = (name, input, grows) => ({ tools: [{ name, input }], grows })
  const search = { subagent_type: 'Explore', description: 'Find callers', prompt: 'find', run_in_background: false }
  const fix = { file_path, old_string: CART.slice(CART.indexOf('  let sum'), -2), new_string: FIXED }
  const test = { file_path: join(project, 'src/cart.test.ts'), content: "import { total } from './cart'\n" }
  return {
    'how is checkout laid out?': [{ text: 'It has three parts: cart, tax and payment.', grows: 31_000 }],
    'read the tax rules': [{ text: 'Rates are looked up by country.', grows: 88_000 }],
    'who calls total()?': [call('Agent', search, 9000), { text: 'Only checkout and invoices do.', grows: 44_000 }],
    find: [call('Read', { file_path }, 14_000), { text: 'checkout, invoices', grows: 6000 }],
    'why are some totals a cent off?': [
      call('Read', { file_path }, 61_000),
      { text: 'Tax is applied to each item, so fractions of a cent add up.', grows: 17_000 },
    ],
    'what is the smallest fix?': [
      { text: 'Add up the order first, then round the tax once.', grows: 1200, isCold: true },
    ],
    'round the tax once, and add a test': [
      call('Edit', fix, 2400),
      call('Write', test, 3100),
      { text: 'Tax is now rounded once per order.', grows: 900 },
    ],
  }
}

/** Earlier days' work, for the history to show. */
function pastWeek(home) {
  for (const [day, steps] of [88, 41, 125, 63, 17, 102].entries()) {
    const talk = transcript({ cwd: join(home, 'shop'), at: Date.now() - (day + 1) * 86_400_000 })
    for (let step = 0; step < steps; step++) talk.reply({ input: 6, output: 700, read: 2100 * step, write: 2100 })
    writeFiles(join(home, '.claude'), { [talk.path]: jsonl(talk.rows) })
  }
}

async function shoot(t, theme) {
  const person = await machine(t, { env: { COLORTERM: 'truecolor' }, config: { theme } })
  const project = writeFiles(join(person.home, 'shop'), { 'src/cart.ts': CART })
  const config = JSON.parse(readFileSync(join(person.home, '.claude.json'), 'utf8'))
  writeFiles(person.home, { '.claude.json': { ...config, projects: { [project]: { hasTrustDialogAccepted: true } } } })
  person.configure({}, { permissions: { allow: ['Edit', 'Write'] } })

  const replies = conversation(project)
  const cached = new Map()
  person.api.script = ({ first, prompt, step }) => {
    const { grows = 0, isCold, ...reply } = replies[prompt]?.[step] ?? {}
    const before = cached.get(first) ?? 0
    cached.set(first, before + grows)
    const read = isCold ? 0 : before
    return { ...reply, delayMs: 700, usage: { input: 6, output: 420, read, write: before + grows - read } }
  }

  const inProject = { ...person, command: (args, run) => ({ ...person.command(args, run), cwd: project }) }
  const terminal = await openTerminal(inProject, { columns: Number(columns), rows: 50 })
  /** Takes the screen from the last row that matches `from`, with runs of empty rows closed up. */
  const take = async (name, from) => {
    await terminal.sees(from)
    await sleep(1000)
    const [plain, coloured] = [terminal.screen(), terminal.screen('-e', '-N')].map((screen) => screen.split('\n'))
    const start = plain.findLastIndex((line) => from.test(line))
    const lines = coloured.filter((_, row) => row >= start && (plain[row] || plain[row - 1]))
    await photograph(lines.join('\n'), theme, join(folder, `${name}-${theme}.png`))
  }

  for (const [prompt, steps] of Object.entries(replies)) {
    if (prompt === 'find') continue
    if (steps[0].isCold) {
      await terminal.say('/model sonnet')
      if (/Yes, switch/.test(await terminal.sees(/Set model to|Yes, switch/))) terminal.press('Enter')
      await terminal.sees(/Set model to/)
    }
    await terminal.say(prompt)
    await terminal.sees(new RegExp(steps.at(-1).text.slice(0, 25)))
    if (steps[0].isCold) await take('terminal', /❯ \/model/)
  }
  await terminal.say('/turnmeter')
  await take('pane', /✕/)
  terminal.press('Escape')
  await sleep(500)
  await terminal.say('/replay')
  await terminal.sees(/Edit 1 of 2/)
  await take('replay', /✕/)
  terminal.press('Escape')
  await sleep(500)
  pastWeek(person.home)
  await terminal.say('/turnmeter 7d --by day')
  await terminal.sees(/Cache hit ratio/)
  await take('history', /✕/)
}

/** A subscriber who has worked in two projects, on an account that other machines use too. */
async function shootLimits(t, theme) {
  const person = await machine(t, { env: { COLORTERM: 'truecolor' }, config: { theme } })
  const [resetsAt, weekResetsAt] = [Date.now() + 2 * HOUR, Date.now() + 3.2 * DAY]
  const search = { subagent_type: 'Explore', description: 'Find callers', prompt: 'find', run_in_background: false }
  let level = 38
  person.api.script = ({ first, prompt, step }) => {
    const week = Math.floor(24 + level / 8)
    const headers = limitHeaders({ '5h': [Math.floor(level), resetsAt], '7d': [week, weekResetsAt] })
    const write = first === 'find' ? 90_000 : 40_000
    level += write / 16_000
    const tool = prompt.startsWith('who') && step === 0 ? ['Agent', search] : ['Read', { file_path: 'README.md' }]
    const tools = step < 2 ? [{ name: tool[0], input: tool[1] }] : undefined
    const usage = { input: 6, output: 420, read: step * write, write }
    return { headers, tools, usage, text: tools ? undefined : 'Only checkout and invoices do.', delayMs: 100 }
  }
  const [blog, shop] = ['blog', 'shop'].map((name) => writeFiles(join(person.home, name), { 'README.md': name }))
  const config = JSON.parse(readFileSync(join(person.home, '.claude.json'), 'utf8'))
  const trusted = { hasTrustDialogAccepted: true }
  writeFiles(person.home, { '.claude.json': { ...config, projects: { [blog]: trusted, [shop]: trusted } } })
  let terminal
  for (const [cwd, prompt] of [
    [blog, 'fix the feed'],
    [shop, 'who calls total()?'],
  ]) {
    await terminal?.quit()
    const inProject = { ...person, command: (args, run) => ({ ...person.command(args, run), cwd }) }
    terminal = await openTerminal(inProject, { columns: 160, rows: 33, env: login(person) })
    await terminal.say(prompt)
    await terminal.sees(/Only checkout/)
  }
  await terminal.say('/turnmeter')
  await terminal.sees(/Limits by agent/)
  await sleep(1000)
  await photograph(terminal.screen('-e', '-N'), theme, join(folder, `limits-${theme}.png`))
}

for (const theme of ['dark', 'light']) for (const scene of [shoot, shootLimits]) await scoped((t) => scene(t, theme))
