// The built command on real Prometheus and VictoriaMetrics, filled through the real collector and forwarder.

import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { parse } from 'csv-parse/sync'
import { DAY_MS } from '../../../src/core/time.ts'
import { KINDS_OF_COST } from '../../../src/stack/dashboards/queries.ts'
import { series, sumOver } from '../../../src/stack/promql.ts'
import { send } from '../../harness/batches.ts'
import { writeFiles } from '../../harness/claude.ts'
import { byName, commandWith } from '../../harness/command.ts'
import { eventually } from '../../harness/eventually.ts'
import { FOR_HISTORY_IN_ANY_ORDER, remoteWrite, toSeries } from '../../harness/remote-write.ts'
import { startStack } from '../../harness/stack.ts'
import { startVictoria } from '../../harness/victoria.ts'
import { COMPANY, day, HOSTILE, PERIOD, ROSTER, SESSIONS, spent } from './company.ts'

const pick = (rows, ...fields) => rows.map((row) => fields.map((field) => row[field]))

/** Waits until the store holds the requests and dollars of `batches`, and gives the command for it. */
async function teamCommandFor(t, stack, batches) {
  const count = (metric) => batches.flatMap(({ points }) => points.filter((one) => one.metric === metric)).length
  const stored = async (name) => (await stack.query(`sum(count_over_time(${name}[399d]))`))[0]?.value
  await eventually(async () => {
    // VictoriaMetrics would otherwise show new points only after some seconds.
    await fetch(`${stack.queryUrl}/internal/force_flush`).then((reply) => reply.text())
    assert.equal(await stored('turnmeter_cost'), count('cost'))
    assert.equal(await stored('turnmeter_version_requests'), count('requests'))
  })
  const command = commandWith(t)
  writeFiles(command.home, { 'roster.csv': ROSTER })
  const withUrl = (method) => (args) => command[method](['team', '--url', stack.queryUrl, ...args])
  return { json: withUrl('json'), print: withUrl('print'), run: withUrl('run') }
}

const STORES = { Prometheus: () => ({}), VictoriaMetrics: startVictoria }

for (const [name, startStore] of Object.entries(STORES)) {
  describe(name, () => {
    test("a company's fortnight", async (t) => {
      const stack = await startStack(t, await startStore(t))
      assert.equal(await send(stack, COMPANY), 200)
      const team = await teamCommandFor(t, stack, COMPANY)
      const json = (...args) => team.json([...PERIOD, ...args])
      const all = await json()

      await t.test('totals are those of all that was sent, with plans and unpriced models apart', async () => {
        assert.deepEqual(all.totals, {
          ...{ costUsd: 51, billedUsd: 44, subscriptionUsd: 7, unpricedUsd: 1, meteredUsd: 45, requests: 8 },
          tokens: { input: 5200, output: 10_400, cacheRead: 20_800, cacheCreation: 41_600 },
          ...{ hitRatio: 0.30769231, rebuilds: { count: 1, costUsd: 2 }, people: 4 },
        })
        assert.deepEqual((await team.json([])).totals, all.totals, 'with no period')
        assert.deepEqual(pick(all.rebuildCauses, 'cause', 'count', 'costUsd'), [['expired', 1, 2]])
      })

      await t.test("the three kinds of cost are the dashboards' own", async () => {
        for (const [kind, matchers] of Object.entries(KINDS_OF_COST)) {
          const [{ value }] = await stack.query(sumOver(series('cost', ...matchers), '[20d]'))
          assert.equal(all.totals[`${kind.toLowerCase()}Usd`], value)
        }
      })

      await t.test('spend is grouped by each name, and a backfill lies on its own day', async () => {
        const expected = {
          team: { data: 24, web: 18, '(none)': 7, [HOSTILE]: 2 },
          user: { 'bob@example.com': 24, 'ann@example.com': 10, 'cy@example.com': 7, 'ann@example.org': 5, ci: 5 },
          repository: { '(none)': 31, 'example/shop': 18, [HOSTILE]: 2 },
          model: { 'claude-opus-5-6': 27, 'claude-sonnet-5-6': 24, mine: null },
          day: { [day(12)]: 20, [day(10)]: 5, [day(3)]: 4, [day(2)]: 20, [day(1)]: 2 },
        }
        for (const [by, costs] of Object.entries(expected)) {
          const { groups } = await json('--by', by)
          assert.deepEqual(byName(groups, 'costUsd'), costs)
          const sum = (of) => groups.reduce((total, group) => total + of(group), 0)
          assert.deepEqual([sum((one) => one.requests), sum((one) => one.tokens.input)], [8, 5200], by)
        }
        assert.deepEqual(pick(all.ci, 'repository', 'workflow', 'costUsd'), [
          ['example/shop', 'Review', 3],
          [HOSTILE, HOSTILE, 2],
        ])
      })

      await t.test("savings are ranked, and a team's best is never a weaker model", () => {
        assert.deepEqual(pick(all.policies, 'setting', 'value', 'savingUsd', 'leastSavingUsd', 'costUsd'), [
          ['autoCompactWindow', '200000', 6, 4, 45],
          ['routes', 'haiku', 5, 5, 46],
          ['promptCacheTtl', '1h', 3, 3, 48],
          ['subagentPromptCacheTtl', '1h', -0.5, -0.5, 51.5],
        ])
        assert.deepEqual(pick(all.bestPolicyByTeam, 'team', 'setting'), [
          ['data', 'autoCompactWindow'],
          ['web', 'promptCacheTtl'],
        ])
      })

      await t.test('the costliest sessions come with their command, which only a real id can get into', () => {
        assert.deepEqual(pick(all.sessions, 'name', 'user', 'day', 'costUsd', 'command'), [
          [SESSIONS[0], 'ann@example.com', day(2), 11, 'turnmeter session aaaaaaaa'],
          [SESSIONS[1], 'ann@example.org', day(10), 5, 'turnmeter session bbbbbbbb'],
        ])
      })

      await t.test('a backfill is no sign that somebody still reports', () => {
        assert.deepEqual(pick(all.notReporting, 'name', 'lastDay'), [
          ['ann@example.org', day(10)],
          ['bob@example.com', day(12)],
        ])
      })

      await t.test(
        "an invoice is split to the cent, for all providers or one, and none of it is a plan's",
        async () => {
          const { groups, invoice } = await json('--invoice', '$100.00')
          assert.deepEqual(byName(groups, 'allocatedUsd'), { data: 53.33, web: 42.22, '(none)': 0, [HOSTILE]: 4.45 })
          assert.deepEqual([invoice.invoiceUsd, invoice.meteredUsd, invoice.gapUsd], [100, 45, 55])
          assert.deepEqual(pick(invoice.causes, 'cause', 'usd'), [
            ['providers', null],
            ['unpriced', 1],
            ['backfill', 4],
            ...['not_reporting', 'late_data', 'not_metered'].map((cause) => [cause, null]),
          ])
          const one = await json('--invoice', '20', '--provider', 'Bedrock')
          assert.deepEqual([byName(one.groups, 'allocatedUsd'), one.invoice.gapUsd], [{ data: 20 }, -4])
          const onPlans = await team.run([...PERIOD, '--invoice', '20', '--billing', 'subscription'])
          assert.match(onPlans.stderr, /nothing to split the invoice by/)
        },
      )

      await t.test("a roster joins a person's addresses, and gives the team and cost centre of each day", async () => {
        const roster = ['--roster', 'roster.csv']
        const placed = await json(...roster, '--by', 'cost-centre', '--invoice', '90')
        assert.deepEqual(byName(placed.groups, 'allocatedUsd'), { 'CC-2': 70, '(none)': 10, 'CC-1': 10 })
        assert.deepEqual(byName(placed.teams, 'meteredUsd'), { data: 35, Web: 8, '(none)': 0, [HOSTILE]: 2 })
        assert.deepEqual(byName(placed.users, 'meteredUsd'), { Bob: 24, Ann: 16, 'cy@example.com': 0, ci: 5 })
        assert.deepEqual(pick(placed.notOnRoster, 'user', 'costUsd'), [['cy@example.com', 7]])
        assert.deepEqual(pick(placed.notReporting, 'name', 'lastDay'), [['Dee', null]])
        const totalOf = async (...filter) => pick([(await json(...roster, ...filter)).totals], 'meteredUsd', 'requests')
        assert.deepEqual(await totalOf('--team', 'web'), [[8, 2]])
        assert.deepEqual(await totalOf('--user', 'ann@example.org'), [[16, 3]])
      })

      await t.test('a name stays text in a query, in the CSV and in the terminal', async () => {
        assert.equal((await json('--team', HOSTILE, '--repository', HOSTILE)).totals.costUsd, 2)
        assert.equal((await json('--team', '(none)')).totals.costUsd, 7)
        const rows = parse(await team.print([...PERIOD, '--invoice', '100', '--csv']), { columns: true })
        assert.deepEqual(pick(rows, 'team', 'allocatedUsd', 'since', 'timezone').at(-1), [
          ...[`'${HOSTILE}`, '4.45', day(12), 'UTC'],
        ])
        assert.equal(rows.length, 4, 'so that the column adds up')
        assert.match(await team.print(PERIOD), /Billed +\$44.00[\s\S]*=1\+1;[\s\S]*turnmeter session aaaaaaaa +\$11.00/)
      })

      await t.test('a mistyped name or path gives an error, and a period before the data says so', async () => {
        const typo = await team.run([...PERIOD, '--team', 'w.b'])
        assert.match(typo.stderr, /No spend in this period has the team "w.b". There is .*data, web/)
        const elsewhere = await team.run(['--url', `${stack.queryUrl}/grafana`])
        const ingest = await team.run(['--url', stack.endpoint])
        for (const { code, stdout } of [typo, elsewhere, ingest]) assert.deepEqual([code, stdout], [1, ''])
        assert.deepEqual((await team.json([day(60)])).notes, ['The store has no requests in this period.'])
        assert.match((await team.run(['30d', '--short'])).stderr, new RegExp(`The data begins on ${day(12)}`))
        assert.equal((await team.run(['--since', day(11), '--short'])).stderr, '', 'a quiet day is no late start')
      })
    })

    /** Straight into the store, which takes any age. */
    async function history(t, batches) {
      const stack = await startStack(t, { ...FOR_HISTORY_IN_ANY_ORDER, ...(await startStore(t)) })
      await remoteWrite(stack.queryUrl, toSeries(batches))
      return teamCommandFor(t, stack, batches)
    }

    test('a month holds its first and last millisecond and no other, in a zone whose clocks change in it', async (t) => {
      // The latest October that is over. Paris is then two hours ahead of UTC at its start, and one at its end.
      const year = new Date(Date.now() - 306 * DAY_MS).getUTCFullYear()
      const [start, end] = [Date.UTC(year, 8, 30, 22), Date.UTC(year, 9, 31, 23)]
      const hours = Array.from({ length: 31 * 24 + 1 }, (_, hour) => spent(1, start + hour * 3_600_000, {}))
      const edges = [spent(1000, start - 1, {}), spent(0.5, end - 1, {}), spent(2000, end, { backfill: 'true' })]
      const team = await history(t, [edges[0], ...hours, ...edges.slice(1)])
      const inParis = (...args) => team.json([...args, '--timezone', 'Europe/Paris'])

      const { totals, days } = await inParis(`${year}-10`)
      assert.deepEqual([totals.costUsd, totals.requests, totals.tokens.input], [745.5, 746, 74_550])
      const lastSunday = 31 - new Date(Date.UTC(year, 9, 31)).getUTCDay()
      assert.deepEqual(
        days.map(({ costUsd }) => costUsd),
        Array.from({ length: 31 }, (_, at) => 24 + Number(at + 1 === lastSunday) + Number(at === 30) / 2),
      )
      const months = byName((await inParis('all', '--by', 'month')).groups, 'costUsd')
      assert.deepEqual(months, { [`${year}-09`]: 1000, [`${year}-10`]: 745.5, [`${year}-11`]: 2000 })
      assert.equal((await team.json([`${year}-10`])).totals.costUsd, 2743.5, 'in UTC')
    })

    test('a team-only store gives teams and an invoice, and calls nobody silent', async (t) => {
      const nameless = COMPANY.slice(1).map(({ resource: { user: _, ...resource }, at, points }) => ({
        resource: { ...resource, 'service.instance.id': 'team' },
        at,
        points: points.filter(({ metric }) => metric !== 'sessionCost'),
      }))
      // Bob reported by name before the mode was switched on.
      const team = await history(t, [COMPANY[0], ...nameless])
      const after = await team.json(['--since', day(10), '--invoice', '50'])
      assert.deepEqual(byName(after.groups, 'allocatedUsd'), { web: 38, data: 8, '(none)': 0, [HOSTILE]: 4 })
      assert.deepEqual([after.totals.people, after.users, after.notReporting], [null, [], null])
      assert.match(after.notes[0], /team-only mode/)
      assert.equal((await team.json(PERIOD)).notReporting, null)
      assert.doesNotMatch(await team.print(PERIOD), /Not reporting/)
    })
  })
}

test("an empty store gives an error, unless it is the stack's own, which may be new", async (t) => {
  const [other, own, command] = [await startVictoria(t), await startStack(t), commandWith(t)]
  const { code, stderr } = await command.run(['team', 'month', '--url', other.queryUrl])
  assert.match(stderr, /holds none of turnmeter's data/)
  assert.equal(code, 1)
  assert.equal((await command.json(['team', 'month', '--url', own.queryUrl])).totals.costUsd, 0)
})
