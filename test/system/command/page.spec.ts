import assert from 'node:assert/strict'
import { after, before, test } from 'node:test'
import { CAUSES } from '../../../src/core/cache/causes.ts'
import { compact, dollars, percent, whole } from '../../../src/core/format/numbers.ts'
import { PARTS } from '../../../src/core/price/parts.ts'
import { launch, openPage } from '../../harness/browser.ts'
import { commandWith } from '../../harness/command.ts'
import { conversation, MODEL, toolUse } from '../../harness/transcript.ts'
import { year } from '../../harness/year.ts'

const MARKUP = `</script><!--<img src=x onerror=alert(1)>&amp;"'#%&tab=x`
const WIDTHS = [1280, 390]
const YEAR = [...year({ sessions: 150 })]

let browser
before(async () => {
  browser = await launch()
})
after(() => browser.close())

const columns = (rows, ...headings) => rows.map((row) => headings.map((heading) => row[heading]))
/** The JSON's figures are rounded before they are formatted here, so half a cent may go either way. */
function assertSame(shown, expected) {
  if (typeof expected === 'string') return assert.equal(shown, expected)
  if (typeof expected === 'number')
    return assert.ok(
      [dollars(expected - 1e-8), dollars(expected + 1e-8), dollars(expected)].includes(shown),
      `${shown} for ${expected}`,
    )
  assert.equal(shown.length, expected.length)
  for (const [index, item] of expected.entries()) assertSame(shown[index], item)
}

function assertTotals(figures, { costUsd, requests, hitRatio, tokens, toolCalls }) {
  const labels = ['Cost', 'Requests', 'Cache hit ratio', 'Input tokens', 'Output tokens', 'Cache read', 'Cache write']
  const counts = [tokens.input, tokens.output, tokens.cacheRead, tokens.cacheCreation].map(whole)
  assertSame(columns([figures], ...labels)[0], [costUsd, whole(requests), percent(hitRatio), ...counts])
  assert.equal(figures['Tool calls'], toolCalls && whole(toolCalls))
}

async function assertParts({ rows }, costUsdByPart) {
  const parts = Object.entries(costUsdByPart).filter(([, usd]) => usd > 0)
  const expected = parts.sort(([, a], [, b]) => b - a).map(([part, usd]) => [PARTS[part], usd])
  const shown = (await rows('Where the cost went')).filter((row) => row.Cost !== '$0.00')
  assertSame(columns(shown, 'Part', 'Cost'), expected)
}

/** All three tabs, against the command's JSON for `args`. */
async function assertAgrees(view, command, args) {
  const [report, rebuilds] = [
    await command.json([...args, '--by', 'session']),
    await command.json(['rebuilds', ...args]),
  ]
  const table = async (title, headings, items, cells) => {
    assert.ok(items.length > 0, title)
    assertSame(columns(await view.rows(title), ...headings), items.map(cells))
  }
  await view.follow('Overview')
  assertTotals(await view.figures(), report.totals)
  await assertParts(view, report.costUsdByPart)
  const spent = ({ name, requests, costUsd }) => [name, whole(requests), costUsd]
  const added = ({ name, estimatedResultTokens }) => [name, `~${compact(estimatedResultTokens)}`]
  await table('Models', ['Model', 'Requests', 'Cost'], report.models, spent)
  await table('Subagents', ['Type', 'Requests', 'Cost'], report.subagents, spent)
  await table('Tools by tokens', ['Tool', 'Tokens added'], report.tools, added)
  await table('MCP servers', ['Server', 'Tokens added'], report.mcpServers, added)
  const skills = report.skills.filter(({ requests }) => requests > 0)
  const shownSkills = (await view.rows('Skills')).filter((row) => row.Requests !== '-')
  assertSame(
    columns(shownSkills, 'Skill', 'Calls', 'Cost'),
    skills.map(({ name, calls, costUsdLessRebuilds }) => [name, whole(calls), costUsdLessRebuilds]),
  )
  await view.follow('Sessions')
  await table('Sessions', ['Session', 'Requests', 'Cost'], report.groups, (session) => {
    return spent({ ...session, name: session.name.slice(0, 8) })
  })
  await view.follow('Rebuilds')
  await table('Rebuilds by cause', ['Cause', 'Rebuilds', 'Cost'], rebuilds.causes, ({ label, count, costUsd }) => {
    return [label, whole(count), costUsd]
  })
  for (const { remedy } of rebuilds.rebuilds) assert.ok((await view.text()).includes(remedy))
}

test("under each filter the figures are the command's own, by the command's days and not the viewer's", async (t) => {
  const command = commandWith(t, ...YEAR)
  const zone = ['--timezone', 'Pacific/Auckland']
  const view = await openPage(t, browser, command, [...zone, '--top', 'all'], { timezoneId: 'America/Los_Angeles' })
  await assertAgrees(view, command, zone)
  await view.choose('project', 'storefront')
  await assertAgrees(view, command, [...zone, '--project', 'storefront'])
  await view.move(() => view.page.getByLabel('From').fill('2025-09-14'))
  await view.move(() => view.page.getByLabel('To', { exact: true }).fill('2026-02-03'))
  await assertAgrees(view, command, [
    ...zone,
    '--project',
    'storefront',
    '--since',
    '2025-09-14',
    '--until',
    '2026-02-03',
  ])
  await view.move(() => view.page.getByRole('button', { name: 'Clear filters' }).click())
  await view.choose('period', 'Mar 2026')
  await assertAgrees(view, command, [...zone, '2026-03'])

  const { days, models } = await command.json([...zone, '2026-03'])
  await view.follow('Overview')
  assertSame(
    columns(await view.rows('Days'), 'Cost').reverse(),
    days.map(({ costUsd }) => [costUsd]),
  )
  const allTools = await view.rows('Tools by calls')
  await view.choose('model', models[1].name)
  assertTotals(await view.figures(), models[1])
  assert.deepEqual(await view.rows('Tools by calls'), allTools)
  assert.equal(await view.page.locator('.legend').innerText(), models[1].name)
  await view.follow('Tokens')
  assert.ok((await view.bars('Tokens by day')).length > 0)
  assert.match(await view.card('Tools by calls').innerText(), /the model filter does not apply/)
})

test("a session's page has the figures of `turnmeter session`, and its rebuilds marked with cause and price", async (t) => {
  const command = commandWith(t, ...YEAR)
  const id = (await command.json(['--by', 'session'])).groups[0].name
  const { totals, costUsdByPart, rebuilds, turns, subagents, largestResults } = await command.json(['session', id])
  for (const width of WIDTHS) {
    const view = await openPage(t, browser, command, ['session', id], { width, timezoneId: 'Asia/Kolkata' })
    assert.equal(await view.page.locator('h1').innerText(), `Session ${id.slice(0, 8)}`)
    assertTotals(await view.figures(), totals)
    await assertParts(view, costUsdByPart)
    const dearest = (items) => items.toSorted((a, b) => b.costUsd - a.costUsd).slice(0, 5)
    const minute = (time) => time.slice(0, 16).replace('T', ' ')
    const table = async (title, headings, rows) => assertSame(columns(await view.rows(title), ...headings), rows)
    await table(
      'Dearest rebuilds',
      ['When', 'Cost'],
      dearest(rebuilds).map((one) => [minute(one.time), one.costUsd]),
    )
    await table(
      'Dearest turns',
      ['Turn', 'Cost'],
      dearest(turns).map((one) => [whole(one.turn), one.costUsd]),
    )
    await table(
      'Dearest subagents',
      ['Id', 'Cost'],
      dearest(subagents).map((one) => [one.agentId, one.costUsd]),
    )
    await table(
      'Largest tool results',
      ['Tool', 'When'],
      largestResults.map((one) => [one.tool, minute(one.time)]),
    )
    assert.deepEqual(await view.offScreen(), [])

    await view.page.addInitScript(`{
      const canvas = CanvasRenderingContext2D.prototype
      const { fillText, fillRect } = canvas
      Object.assign(window, { written: [], marks: [] })
      canvas.fillText = function (text, ...place) {
        written.push(text)
        fillText.call(this, text, ...place)
      }
      canvas.fillRect = function (x, y, width, height) {
        if (width === 1) marks.push({ x, y: y + height + 7 })
        fillRect.call(this, x, y, width, height)
      }
    }`)
    await view.page.reload()
    const [{ cause, costUsd, time }] = dearest(rebuilds)
    assert.ok((await view.page.evaluate('written')).includes(`${dollars(costUsd)} ${CAUSES[cause].label}`))
    // The first label's line ends at a mark that lies on that very request.
    await view
      .card('Context over time')
      .locator('canvas')
      .hover({ position: await view.page.evaluate('marks[0]') })
    const tooltip = [minute(time), `Rebuild: ${dollars(costUsd)} over a cache hit`]
    await view.page.waitForFunction((all) => all.every((part) => written.some((text) => text.includes(part))), tooltip)
  }
})

for (const [width, unit, count, span] of [
  [1280, 'week', 53, { from: '2026-03-30', to: '2026-03-31' }],
  [390, 'month', 12, { from: '2026-03-01', to: '2026-03-31' }],
]) {
  test(`at ${width} px a year has a wide bar for each ${unit}, and clicks lead to a day, a session and back`, async (t) => {
    const view = await openPage(t, browser, commandWith(t, ...YEAR), ['--top', 'all'], { width, hasTouch: width < 500 })
    const stops = []
    const stop = async () => {
      assert.deepEqual(await view.offScreen(), [])
      stops.push(await view.text())
    }
    const bars = await view.bars(`Cost by ${unit}`)
    assert.ok(bars.length > count * 0.9 && bars.length <= count && bars.every((bar) => bar.width >= 12))
    await stop()
    await view.clickBar(`Cost by ${unit}`, bars.at(-1))
    assert.deepEqual(view.address(), { tab: 'overview', ...span })
    await stop()
    const days = await view.bars('Cost by day')
    assert.ok(days.every((bar) => bar.width >= 5))
    await view.clickBar('Cost by day', days.at(-1))
    assert.deepEqual(view.address(), { tab: 'sessions', from: '2026-03-31', to: '2026-03-31' })
    assert.equal(await view.page.locator('h1').innerText(), 'Claude Code usage, Tue 31 Mar 2026')
    await stop()
    await view.move(() => view.card('Sessions').locator('tbody td:last-child').first().click())
    assert.equal(view.address().session, YEAR.at(-1).session)
    assert.ok((await view.bars('Context over time')).length > 0)
    assert.deepEqual(await view.offScreen(), [])
    const session = await view.text()
    await view.page.reload()
    assert.equal(await view.text(), session)
    for (const text of stops.reverse()) {
      await view.move(() => view.page.evaluate('history.back()'))
      assert.equal(await view.text(), text)
    }
  })
}

test('the keyboard alone goes from a year to a session, and Back returns to the row that was left', async (t) => {
  const view = await openPage(t, browser, commandWith(t, ...YEAR), [], { width: 390 })
  const enter = async (words) => {
    await view.tabTo(words)
    await view.move(() => view.page.keyboard.press('Enter'))
  }
  await view.tabTo('Show more')
  await view.page.keyboard.press('Enter')
  await enter('Apr 2025')
  await enter('Tue 1 Apr 2025')
  const { session } = YEAR[0]
  await enter(session.slice(0, 8))
  assert.equal(view.address().session, session)
  for (let steps = 0; steps < 3; steps++) await view.move(() => view.page.evaluate('history.back()'))
  assert.equal(await view.page.evaluate('document.activeElement.textContent'), 'Apr 2025')
  const { top, bottom } = await view.page.evaluate('document.activeElement.getBoundingClientRect().toJSON()')
  assert.ok(top >= 0 && bottom <= 800 && (await view.page.evaluate('scrollY')) > 0)

  await view.page.locator('select[name=project]').focus()
  for (const project of ['billing-api', 'docs-site']) {
    await view.move(() => view.page.keyboard.press('ArrowDown'))
    assert.equal(view.address().project, `/home/dev/${project}`)
  }
  await view.page.getByLabel('From').focus()
  await view.page.keyboard.type('11232025')
  await view.page.waitForURL(/from=2025-11-23/)
})

test('`rebuilds` opens with the rebuilds in front, and a rebuild leads to its session', async (t) => {
  const command = commandWith(t, ...YEAR)
  const { totals, rebuilds } = await command.json(['rebuilds'])
  const view = await openPage(t, browser, command, ['rebuilds'], { width: 390, colorScheme: 'dark' })
  assert.equal((await view.figures()).Rebuilds, whole(totals.count))
  assert.equal((await view.bars('Cost of rebuilds by month')).length, 12)
  assert.deepEqual(await view.offScreen(), [])
  assert.equal(await view.page.evaluate('getComputedStyle(document.body).backgroundColor'), 'rgb(14, 18, 23)')
  await view.move(() => view.card('Dearest rebuilds').getByRole('link').first().click())
  assert.equal(view.address().session, rebuilds.toSorted((a, b) => b.costUsd - a.costUsd)[0].session)
})

test('an empty selection says so, and an address that makes no sense does no harm', async (t) => {
  const view = await openPage(t, browser, commandWith(t, ...YEAR.slice(0, 9)), [])
  for (const [hash, said] of [
    ['from=2020-01-01&to=2020-01-02', /No requests\s+Nothing in this page matches/],
    ['from=2025-05-01&to=2025-04-01', /The period ends before it begins/],
    ['tab=rebuilds&project=elsewhere', /Nothing in this page matches/],
    ['model=gpt', /Nothing in this page matches/],
    ['session=nobody', /No such session/],
    ['tab=constructor&from=2025-02-30&to=%E0%A4&__proto__=1', /Where the cost went/],
    ['from=1000-01-01&to=9999-12-31', /Cost by day/],
  ]) {
    await view.move(() => view.page.evaluate((next) => location.assign(next), `#${hash}`))
    assert.match(await view.text(), said)
  }
  assert.match(await (await openPage(t, browser, commandWith(t), [])).text(), /No requests\s[\s\S]*CLAUDE_CONFIG_DIR/)
})

test('the page says what its figures leave out, under the filters where that is so', async (t) => {
  const talk = conversation({ at: '2026-03-10T23:59:50Z' })
  talk.user('go')
  talk.call('Agent', { subagent_type: 'Explore' })
  talk.call('Agent', { subagent_type: 'Explore' })
  const child = conversation({ session: talk.session, agentId: 'a1', at: '2026-03-11T00:00:10Z' })
  child.reply({ output: 1000 }, { row: { attributionAgent: 'Explore' } })
  const other = conversation({ cwd: '/srv/app', at: '2026-03-12T12:00:00Z' })
  const search = { ...toolUse('web_search'), type: 'server_tool_use' }
  other.reply({ output: 1000 }, { model: 'home-made', blocks: [search] })
  const exited = conversation({ cwd: '/srv/exited', at: '2026-03-13T12:00:00Z' })
  exited.reply({ output: 1000 })
  const modelUsage = { [MODEL]: { outputTokens: 51_000, costUSD: 1.02 } }
  exited.rows.push({ type: 'cost-state', sessionId: exited.session, totalCostUSD: 1.02, startTime: 1, modelUsage })
  const command = commandWith(t, talk, child, other, exited, { 'projects/p/torn.jsonl': 'x\n' })
  const view = await openPage(t, browser, command, [])
  const [unpriced, missing] = [/No price for home-made/, /: 1 Explore call has no transcript/]
  for (const said of [unpriced, missing, /Skipped 1 broken line in torn\.jsonl/]) assert.match(await view.text(), said)
  assert.equal((await view.rows('Server tools'))[0].Tool, 'web_search')
  await view.choose('project', '/srv/app')
  assert.doesNotMatch(await view.text(), missing)
  await view.choose('project', 'exited')
  assert.match(await view.text(), /\$1\.00 of the cost is in Claude Code's own totals/)
  await assertParts(view, (await command.json(['--project', 'exited'])).costUsdByPart)
  await view.choose('project', 'All projects')
  // One of the day's two subagents made its request after midnight, and is not missing.
  await view.move(() => view.page.getByLabel('To', { exact: true }).fill('2026-03-10'))
  for (const { text } of [view, await openPage(t, browser, command, ['2026-03-10'])]) {
    assert.match(await text(), missing)
    assert.doesNotMatch(await text(), unpriced)
  }
})

for (const width of WIDTHS) {
  test(`at ${width} px names stay text, work as filters, and push nothing off the screen`, async (t) => {
    const long = 'W'.repeat(300)
    const talks = [MARKUP, long, '__proto__'].map((name, index) => {
      const talk = conversation({ cwd: `/home/dev/${name}`, session: `${name}${index}` })
      talk.path = `projects/p${index}/s.jsonl`
      talk.call(name, {}, { usage: { write: 50_000 } })
      talk.call(`mcp__${name.replaceAll('_', '')}__x`, {})
      talk.call('Agent', { subagent_type: name })
      talk.call('Skill', { skill: name }, { usage: { write: 50_000 } })
      talk.wait(3 * 86_400_000)
      talk.user('again')
      talk.reply({ write: 60_000 }, { model: name })
      for (const row of talk.rows) row.gitBranch = name
      return talk
    })
    const command = commandWith(t, ...talks, { 'projects/p/<img src=x>.jsonl': 'x\n' })
    const view = await openPage(t, browser, command, [], { width })
    const assertPlain = async () => {
      assert.deepEqual([await view.page.locator('img').count(), await view.page.locator('script').count()], [0, 2])
      assert.deepEqual(await view.offScreen(), [])
    }
    for (const title of ['Tools by calls', 'Skills', 'Branches', 'Subagents']) {
      const names = (await view.rows(title)).map((row) => Object.values(row)[0])
      for (const name of [MARKUP, long, '__proto__']) assert.ok(names.includes(name), `${title}: ${name}`)
    }
    for (const tab of ['Rebuilds', 'Sessions', 'Overview']) {
      await view.follow(tab)
      await assertPlain()
    }
    await view.follow(MARKUP.split('/').at(-1), view.card('Projects'))
    assert.deepEqual(view.address(), { tab: 'overview', project: `/home/dev/${MARKUP}` })
    await view.follow('Sessions')
    await view.follow(MARKUP.slice(0, 8))
    assert.ok((await view.text()).includes(`/home/dev/${MARKUP}`))
    await assertPlain()
  })
}

test('a request with a damaged time still counts, and breaks no view', async (t) => {
  const talks = ['2026-03-10', '0001-01-01', '0999-01-01', '-000500-01-01', '1970-01-01', '9999-12-30'].map((day) => {
    const talk = conversation({ at: `${day}T00:00:00Z` })
    talk.reply({ output: 50_000 })
    return talk
  })
  const view = await openPage(t, browser, commandWith(t, ...talks), [])
  assert.equal((await view.figures()).Cost, '$6.00')
  for (const { session } of talks) {
    await view.follow('Sessions')
    await view.follow(session.slice(0, 8))
    assert.equal((await view.figures()).Cost, '$1.00')
  }
})

test('the policy stops a script that is added to the file', async (t) => {
  const command = commandWith(t, ...YEAR.slice(0, 3))
  const page = await browser.newPage()
  t.after(() => page.close())
  await page.setContent(`${await command.print(['--html', '-'])}<script>document.title = 'ran'</script>`)
  assert.match(await page.title(), /^Overview/)
})

test('a session past the limit keeps its figures, and says why it has no charts', async (t) => {
  const old = conversation({ session: 'old-one' })
  old.reply({ output: 1_000_000 })
  const row = JSON.stringify(
    conversation({ session: 'huge', at: '2026-03-12' }).reply({ input: 1 }, { id: 'm@', requestId: 'r@' }),
  )
  const rows = Array.from({ length: 200_000 }, (_, index) => `${row.replaceAll('@', index)}\n`)
  const view = await openPage(t, browser, commandWith(t, old, { 'projects/p/huge.jsonl': rows.join('') }), [])
  await view.follow('Sessions')
  await view.follow('old-one')
  assert.equal((await view.figures()).Cost, '$20.00')
  assert.match(await view.text(), /No charts for this session[\s\S]*200,000[\s\S]*turnmeter session old-one --html/)
  await view.follow('Sessions')
  await view.follow('huge')
  assert.equal((await view.figures()).Requests, '200,000')
  assert.equal(await view.page.locator('canvas').count(), 2)
})
