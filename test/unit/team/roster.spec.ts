import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { readRoster } from '../../../src/cli/team/roster/roster.ts'
import { scratchFolder } from '../../harness/claude.ts'

function rosterOf(t, content) {
  const file = join(scratchFolder(t), 'roster.csv')
  writeFileSync(file, content)
  return readRoster(file)
}

function placeOf(roster, user, day) {
  const { person, team, costCentre } = roster.placementsOf(user)(day)
  return [person, team, costCentre].join('/')
}

const PLAIN = `Name,Email,Team,Cost centre,From,Until
Zoë,"a@example.com, a@example.org",web,0100,2026-01-01,2026-06-14
Zoë,a@example.com,data,0200,2026-06-15,2026-06-20
`

test('a person has the team and cost centre of the day, under each of their addresses, however the file is saved', (t) => {
  const semicolons = PLAIN.replace(/,(?! )/g, ';')
  const forms = {
    plain: PLAIN,
    'Excel, UTF-8': `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`,
    'Excel, Western': Buffer.from(semicolons, 'latin1'),
    'Excel, Unicode text': Buffer.from(`\ufeff${semicolons.replaceAll(';', '\t')}`, 'utf16le'),
    'with a title, gaps and a note': `People,,\n\n${PLAIN},,,,,\nExported on 1 July\n`,
    'with days first': PLAIN.replace(/(\d{4})-(\d\d)-(\d\d)/g, '$3/$2/$1'),
    'with months first': PLAIN.replace(/20(\d\d)-0(\d)-(\d\d)/g, '$2/$3/$1'),
    'with months by name': PLAIN.replace(/2026-06-(\d\d)/g, '$1-Jun-26'),
  }
  for (const [form, content] of Object.entries(forms)) {
    const roster = rosterOf(t, content)
    assert.deepEqual(
      ['2025-12-31', '2026-06-14', '2026-06-15', '2026-06-20', '2026-06-21'].map((day) =>
        placeOf(roster, 'A@Example.org', day),
      ),
      ['Zoë//', 'Zoë/web/0100', 'Zoë/data/0200', 'Zoë/data/0200', 'Zoë//'],
      form,
    )
    assert.equal(roster.placementsOf('b@example.com'), undefined)
  }
})

test('without last days, a row lasts until the next one begins', (t) => {
  const roster = rosterOf(t, 'Email,Team,Start date\na@example.com,data,2026-06-15\na@example.com,web,\n')
  assert.equal(placeOf(roster, 'a@example.com', '2026-06-14'), 'a@example.com/web/')
  assert.equal(placeOf(roster, 'a@example.com', '2026-06-15'), 'a@example.com/data/')
})

test('a team or cost centre in another letter case is the same one', (t) => {
  const roster = rosterOf(t, 'Email,Team,Cost center\na@example.com,Web,CC-1\nb@example.com,WEB,cc-1\n')
  assert.equal(placeOf(roster, 'b@example.com', '2026-06-01'), 'b@example.com/Web/CC-1')
})

test('a roster that could put dollars in the wrong place is refused, with its row', (t) => {
  const head = 'Name,Email,Team,From,Until\n'
  const cases = [
    [`${head}A,a@x.test,web,,\nB,A@x.test,web,,`, /A@x.test belongs to A in row 2, and to B in row 3/],
    [`${head}A,a@x.test,web,,2026-06-15\nA,,data,2026-06-15,`, /rows 2 and 3 put A in two teams .* on 2026-06-15/],
    [`${head}A,a@x.test,web,01/06/2026,`, /row 2 has "01\/06\/2026".*days or months come first/],
    [`${head}A,a@x.test,web,2026-02-30,`, /row 2 has "2026-02-30", which is not a day/],
    [`${head}A,a@x.test,web,2026-06-02,2026-06-01`, /row 2 ends on 2026-06-01, before it begins/],
    [`${head}Lee, Sam,a@x.test,web,,2026-06-01`, /row 2 has more cells than there are headings/],
    [`${head}"A,a@x.test,web,,\nB,b@x.test,web,,`, /the CSV is broken/],
    ['Email,Team,Team name\na@x.test,web,data', /"Team" and "Team name" head the same column/],
    ['a@x.test,web', /no row of headings/],
    [head, /nobody under its headings/],
    ['PK\u0003\u0004\0\0', /If it is a workbook, save it as CSV/],
    [head.padEnd(17 * 2 ** 20), /over 16 MiB/],
  ]
  for (const [content, message] of cases) assert.throws(() => rosterOf(t, content), message)
})
