// `turnmeter limits` on a scripted journal. test/host/command/limits.spec.ts has the real mod write one.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { byName, commandEnv, commandWith } from '../../harness/command.ts'
import { filesIn, remove } from '../../harness/history.ts'
import { DAY, HOUR, MINUTE } from '../../harness/plan.ts'
import { conversation, MODEL } from '../../harness/transcript.ts'

const NOON = Date.parse('2026-03-10T12:00:00Z')
let key = 0

/** A request of `usd` that was answered `minute` minutes after noon, and read the five-hour window at `percent`. */
function asked(minute, usd, percent, { resetsAt = NOON + 5 * HOUR, week, kind = 'five_hour', ...more } = {}) {
  const at = NOON + minute * MINUTE
  const tokens = { input: 0, output: usd * 50_000, cacheRead: 0, cacheCreation: 0, cacheCreation1h: 0 }
  const limits = [{ kind, percent, resetsAt }]
  if (week) limits.push({ kind: 'seven_day', percent: week, resetsAt: NOON + 3 * DAY })
  const step = { modelId: MODEL, source: 'step', outcome: 'ok', plan: 'included' }
  return { key: ++key, id: key, sentAt: at - 5000, at, ...step, tokens, limits, ...more }
}

const page = (session, directory, requests) => ({
  [`turnmeter/journal/2026-03-10/${session}.json`]: { version: 1, session, directory, requests, calls: [] },
})

/** The command, with its clock stopped `minute` minutes after noon. */
function commandAt(t, minute, ...contents) {
  const command = commandWith(t, ...contents)
  writeFiles(command.home, { 'clock.cjs': `Date.now = () => ${NOON + minute * MINUTE}` })
  const NODE_OPTIONS = `${commandEnv('').NODE_OPTIONS} --require ${JSON.stringify(join(command.home, 'clock.cjs'))}`
  const at = (name) => (args, env) => command[name](args, { env: { NODE_OPTIONS, ...env } })
  return { ...command, run: at('run'), print: at('print'), json: at('json') }
}

// A dollar takes 2 points. Writing 250,000 tokens again costs $1.25, which is $1.20 more than reading them.
const REBUILT = {
  tokens: { input: 0, output: 37_500, cacheRead: 0, cacheCreation: 250_000, cacheCreation1h: 0 },
  rebuild: { tokens: 250_000, cause: 'expired', isInTurn: false },
}
const SHOP = page('shop-session', '/mnt/shop', [
  asked(10, 1, 10, { week: 50 }),
  asked(11, 4, 12, { agentId: 'a1', agentType: 'Explore' }),
  asked(12, 1, 20),
  asked(13, 9, 22, { plan: 'overage', isFast: true }),
])
/** Another machine used 30 points in the pause before it. */
const BLOG = page('blog-session', '/mnt/blog', [
  asked(100, 2, 52, { ...REBUILT, week: 54 }),
  asked(104, 3, 56),
  asked(108, 0.5, 62, { week: 55 }),
])

test("a window is split by session, project, agent type and rebuilds, with another machine's use apart", async (t) => {
  const { windows, blocks } = await commandAt(t, 110, SHOP, BLOG).json(['limits'])
  const [short, week] = windows
  assert.deepEqual(
    [short.window, short.percent, week.window, week.percent, blocks],
    ['five_hour', 62, 'seven_day', 55, []],
  )
  assert.deepEqual(byName(short.sessions, 'percent'), { 'shop-session': 12, 'blog-session': 10 })
  assert.deepEqual(byName(short.projects, 'percent'), { '/mnt/shop': 12, '/mnt/blog': 10 })
  assert.deepEqual(byName(short.agentTypes, 'percent'), { main: 14, Explore: 8 })
  assert.deepEqual(short.rebuilds, { percent: 2.4, count: 1, tokens: 250_000, costUsd: 1.2 })
  assert.deepEqual(short.elsewhere, { percent: 40, beforeFirstReading: 10, whileIdle: 30, unexplained: 0 })
  assert.deepEqual([short.here.costUsd, short.outsidePlan.requests], [11.5, 1])
  assert.deepEqual([short.percentPerHour, short.fullAt], [60, '2026-03-10T14:28:00.000Z'])
})

test('the screen marks estimates and says how old the reading is, in any width', async (t) => {
  const command = commandAt(t, 110, SHOP, BLOG)
  const screen = await command.print(['limits'], { COLUMNS: '100' })
  assert.match(screen, /^5h +62% +~60\.0%\/h +in ~38m +3h 10m +2026-03-10 17:00 +2m ago$/m)
  assert.match(screen, /^ {2}while idle here +~30\.0%/m)
  assert.match(screen, /^Explore +~8\.0% +\$4\.00/m)
  const narrow = await command.print(['BLOCKS'], { COLUMNS: '44' })
  assert.match(narrow, /^5h +62% +in ~38m/m)
  for (const line of narrow.split('\n')) assert.ok(line.length <= 44, line)
})

test('the one line has each window, and the age of an old reading', async (t) => {
  const line = (minute) => commandAt(t, minute, SHOP, BLOG).print(['limits', '--short'])
  assert.equal(await line(110), '5h 62%, full in ~38m, resets in 3h 10m · 7d 55%, resets in 2d 22h\n')
  assert.equal(await line(301), '7d 55%, resets in 2d 18h · read 3h 13m ago\n')
})

test("in the CSV, a window's sessions and elsewhere add up to its reading", async (t) => {
  const rows = (await commandAt(t, 110, SHOP, BLOG).print(['limits', '--csv'])).split('\n').map((row) => row.split(','))
  const total = (...sections) =>
    rows.filter((row) => row[0] === 'five_hour' && sections.includes(row[3])).reduce((sum, row) => sum + +row[5], 0)
  assert.deepEqual([total('window'), total('session', 'elsewhere'), total('agentType', 'elsewhere')], [62, 62, 62])
})

test('after a reset only the new window is current, and a period lists both, with blocks for the rest', async (t) => {
  const resetsAt = NOON + 10 * HOUR
  const late = page('late', '/mnt/shop', [
    asked(298, 1, 100),
    asked(302, 2, 0, { resetsAt }),
    asked(303, 1, 4, { resetsAt }),
  ])
  const api = page('api', '/mnt/ci', [asked(20, 7, 0, { plan: 'none', limits: undefined })])
  const command = commandAt(t, 304, SHOP, late, api)
  const [current] = (await command.json(['limits'])).windows
  assert.deepEqual(
    [current.percent, current.here.percent, current.here.costUsd, current.elsewhere.percent],
    [4, 4, 3, 0],
  )
  const { windows, blocks } = await command.json(['limits', 'today'])
  assert.deepEqual([windows.map(({ percent }) => percent), blocks.map(({ costUsd }) => costUsd)], [[100, 4, 50], [7]])
  assert.equal(await command.print(['limits', 'today', '--short']), 'today: 3 windows, 1 full · 1 block ($7.00)\n')
  assert.match(await command.print(['limits', 'today']), /^5h +2026-03-10 17:00 +open +4% +~4\.0%/m)
})

test("two accounts on one machine have a window each, and a gateway's spend limit counts all requests", async (t) => {
  const other = { resetsAt: NOON + 4 * HOUR }
  const work = page('work', '/mnt/work', [asked(10.5, 5, 70, other), asked(11.5, 1, 71, other)])
  const spend = { kind: 'spend_limit', resetsAt: NOON + 20 * DAY, plan: 'none' }
  const gateway = page('gateway', '/mnt/work', [
    asked(-20_000, 5, 99, spend),
    asked(-19_999, 1, 104, spend),
    asked(1, 1, 104, spend),
  ])
  const { windows } = await commandAt(t, 20, SHOP, work, gateway).json(['limits'])
  assert.deepEqual(
    windows.filter(({ window }) => window !== 'seven_day').map(({ sessions }) => byName(sessions, 'percent')),
    [{ 'shop-session': 12 }, { work: 1 }, { gateway: 5 }],
  )
})

test('the answer is the same from the files, the index and the history alone, also for a page that was replaced', async (t) => {
  const [[path, whole]] = Object.entries(BLOG)
  const command = commandAt(t, 110, SHOP, { [path]: { ...whole, requests: whole.requests.slice(0, 2) } })
  assert.equal((await command.json(['limits'])).windows[0].percent, 56)
  command.save({ [path]: { ...whole, requests: whole.requests.slice(2) } })
  const expected = await commandAt(t, 110, SHOP, BLOG).json(['limits'])
  for (const gone of [[], [], [command.cache], [join(command.config, 'turnmeter')], [command.cache]]) {
    remove(...gone)
    assert.deepEqual(await command.json(['limits']), expected)
    assert.deepEqual(await command.json(['limits', '--no-index']), expected)
  }
})

test("forgetting erases a period's or a project's readings from every file", async (t) => {
  const command = commandAt(t, 110, SHOP, BLOG)
  const holders = (text) => filesIn(command.home).filter((path) => readFileSync(path, 'latin1').includes(text))
  await command.json(['limits'])
  assert.equal(holders('"percent":62').length, 2)
  await command.print(['forget', '--since', '2026-03-10 13:45', '--yes'])
  assert.deepEqual([holders('"percent":62'), (await command.json(['limits'])).windows[0].percent], [[], 56])
  await command.print(['forget', '--project', 'blog', '--yes'])
  assert.deepEqual([holders('"percent":56'), (await command.json(['limits'])).windows[0].percent], [[], 22])
})

test("a page with a broken reading is named, and a window's name stays text", async (t) => {
  const bad = [{ percent: '5' }, { resetsAt: 1e99 }, { kind: 1 }].map((more, index) =>
    page(`bad-${index}`, '/mnt/shop', [asked(1, 1, 1, { limits: [{ kind: 'five_hour', percent: 5, ...more }] })]),
  )
  const command = commandAt(t, 110, ...bad, page('odd', '/mnt/shop', [asked(1, 1, 7, { kind: '=x\u001b[2J' })]))
  assert.deepEqual(
    (await command.json(['limits'])).skipped.map(({ reason }) => reason),
    Array(3).fill('damaged'),
  )
  assert.match(await command.print(['limits']), /^=x\ufffd\[2J +7%/m)
  assert.match((await command.run(['limits', '--csv'])).stdout, /^'=x\ufffd/m)
})

/** A transcript with a request of $1 at each of these minutes after noon. */
function spentAt(...minutes) {
  const talk = conversation()
  for (const minute of minutes) {
    talk.state.now = NOON + minute * MINUTE - 1000
    talk.reply({ output: 50_000 })
  }
  return talk
}

test('without readings there are five-hour blocks, with the burn rate and the projection of the current one', async (t) => {
  const command = commandAt(t, 90, spentAt(-590, -560, 30, 45, 60))
  const { windows, blocks } = await command.json(['limits'])
  assert.deepEqual(windows, [])
  assert.deepEqual(
    blocks.map(({ start, costUsd, usdPerHour, projectedUsd }) => [
      start.slice(11, 16),
      costUsd,
      usdPerHour,
      projectedUsd,
    ]),
    [
      ['02:00', 2, 4, null],
      ['12:00', 3, 3, 13.5],
    ],
  )
  assert.equal(
    await command.print(['blocks', '--short']),
    'block: $3.00 · $3.00/h · ~$13.50 by its end · ends in 3h 30m\n',
  )
  assert.match(await command.print(['limits']), /^2026-03-10 12:00 +17:00 +3 .* \$3\.00 +\$3\.00\/h +~\$13\.50$/m)
  assert.equal(await commandAt(t, 0).print(['limits', '--short']), 'block: none open\n')
})

test('where work never pauses, the blocks of a period are still those of all time', async (t) => {
  const command = commandAt(t, 10, spentAt(...Array.from({ length: 200 }, (_, back) => (back - 199) * 70)))
  const [all, today] = [
    (await command.json(['limits', 'all'])).blocks,
    (await command.json(['limits', 'today'])).blocks,
  ]
  assert.equal(
    all.reduce((sum, { requests }) => sum + requests, 0),
    200,
  )
  assert.deepEqual(
    today,
    all.filter(({ end }) => end > '2026-03-10T00:00:00.000Z'),
  )
})
