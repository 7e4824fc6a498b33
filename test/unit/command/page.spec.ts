import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { fromColumnar, toColumnar } from '../../../src/cli/page/columnar.ts'
import { addDays, divide } from '../../../src/cli/page/spans.ts'
import { minuteIn } from '../../../src/cli/page/zone.ts'
import { commandWith } from '../../harness/command.ts'
import { unpackPage } from '../../harness/page-contents.ts'
import { conversation } from '../../harness/transcript.ts'
import { year } from '../../harness/year.ts'

const pageOf = async (command, args) => unpackPage(await command.print([...args, '--html', '-']))

test('whatever is packed comes back the same, to the last bit of a number', () => {
  const number = fc.oneof(fc.maxSafeInteger(), fc.nat(), fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }))
  const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true })
  const row = some({ at: number, name: fc.string(), is: fc.boolean(), list: fc.array(some({ usd: number })) })
  const property = fc.property(fc.array(row), (rows) => {
    assert.deepEqual(fromColumnar(JSON.parse(JSON.stringify(toColumnar(rows)))), rows)
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('the bars of a chart fit, cover each day once, and are weeks from Monday or calendar months', () => {
  const property = fc.property(fc.nat(3000), fc.nat(1500), fc.integer({ min: 7, max: 130 }), (start, length, most) => {
    const whole = { from: addDays('2020-01-01', start), to: addDays('2020-01-01', start + length) }
    const { unit, spans } = divide(whole, most)
    assert.ok(spans.length <= most)
    assert.equal(unit === 'day', length < most)
    assert.deepEqual(
      [...spans.map(({ from }) => from), addDays(whole.to, 1)],
      [whole.from, ...spans.map(({ to }) => addDays(to, 1))],
    )
    for (const { from } of spans.slice(1)) {
      if (unit === 'week') assert.equal(new Date(from).getUTCDay(), 1)
      else if (unit !== 'day') assert.match(from, unit === 'month' ? /-01$/ : /-01-01$/)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test("times are on the command's clock, on both sides of a change to summer time", async (t) => {
  const times = ['2026-01-05T12:00:00Z', '2026-03-29T00:59:59.999Z', '2026-03-29T01:00:00Z', '2026-12-01T23:30:00Z']
  const talks = times.map((at) => conversation({ at: Date.parse(at) - 1000 }))
  for (const talk of talks) talk.reply({ output: 1 })
  const { offsets } = (await pageOf(commandWith(t, ...talks), ['--timezone', 'Europe/Paris'])).contents
  assert.deepEqual(
    times.map((at) => minuteIn(offsets, Date.parse(at))),
    ['2026-01-05 13:00', '2026-03-29 01:59', '2026-03-29 03:00', '2026-12-02 00:30'],
  )
})

test('a page holds only what was selected, and no conversation text, title or path of a transcript', async (t) => {
  const talks = [
    ['kept', 'one', '2026-03-10'],
    ['sibling', 'one', '2026-03-10'],
    ['earlier', 'one', '2026-02-01'],
    ['foreign', 'two', '2026-03-10'],
  ].map(([name, project, at]) => {
    const talk = conversation({ session: `${name}-id`, cwd: `/home/dev/project-${project}`, at })
    talk.rows.push({ type: 'custom-title', customTitle: 'secret title', sessionId: talk.session })
    talk.user('secret prompt')
    talk.call('Skill', { skill: `${name}-plugin:skill`, args: 'secret input' }, { content: 'secret result' })
    talk.call(`${name}-tool`, { file_path: '/secret/file' })
    return talk
  })
  const command = commandWith(t, ...talks, { 'projects/-home-dev-project-two/torn.jsonl': 'x\n' })
  const namesIn = async (args) => {
    const { text } = await pageOf(command, args)
    assert.doesNotMatch(text, /secret|-id\.jsonl|\.claude/)
    return [...new Set(text.match(/(kept|sibling|earlier|foreign)(?=-(id|plugin|tool))|project-two/g))].sort()
  }
  assert.match(await command.print(['session', 'kept-id']), /secret title[\s\S]*secret prompt[\s\S]*\/secret\/file/)
  assert.deepEqual(await namesIn([]), ['earlier', 'foreign', 'kept', 'project-two', 'sibling'])
  assert.deepEqual(await namesIn(['--project', 'project-one']), ['earlier', 'kept', 'sibling'])
  assert.deepEqual(await namesIn(['rebuilds', '2026-03', '--project', 'project-one']), ['kept', 'sibling'])
  assert.deepEqual(await namesIn(['session', 'kept-id']), ['kept'])
})

test('a request adds under 40 bytes to the page', async (t) => {
  const sizeOf = async (command) => (await command.print(['--html', '-'])).length
  const command = commandWith(t, ...year({ sessions: 150 }))
  const { requests } = (await command.json()).totals
  assert.ok(((await sizeOf(command)) - (await sizeOf(commandWith(t)))) / requests < 40)
})
