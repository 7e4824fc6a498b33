// A roster's CSV file, as spreadsheets save it, read into rows of text.
import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { parse } from 'csv-parse/sync'
import { messageOf } from '../../../core/format/text.ts'
import { Refusal } from '../../errors.ts'
import { pathOf } from '../../folders.ts'

/** The headings of each column, in lower case and with only their letters. Any other column is passed over. */
const COLUMNS = {
  addresses:
    /^(work|other|primary|secondary|personal|git|alternate)?(e?mails?(address(es)?)?|address(es)?|users?(ids?|names?)?|logins?|alias(es)?)$/,
  person: /^(person|name|fullname|displayname|employee(name)?)$/,
  team: /^team(name)?$/,
  costCentre: /^costcent(er|re)(code|id|no|number)?$/,
  from: /^((valid|effective)?from(date)?|start(date)?|since|firstday|effectivedate)$/,
  until: /^((valid|effective)?(until|to)(date)?|end(date)?|lastday)$/,
}

type Field = keyof typeof COLUMNS

/** `row` counts as a spreadsheet does. `addresses` has a cell for each column of them. */
export type SheetRow = { row: number; addresses: string[] } & Record<Exclude<Field, 'addresses'>, string>

export type Sheet = { rows: SheetRow[]; hasUntil: boolean }

const MOST_BYTES = 16 * 2 ** 20
const DELIMITERS = [',', ';', '\t', '|']
/** A title may stand above the headings. */
const MOST_TITLE_ROWS = 20

export const rosterFault = (text: string): Refusal => new Refusal(`In the roster, ${text}`)

function textIn(file: string): string {
  let bytes: Buffer | undefined
  try {
    if (statSync(pathOf(file)).size <= MOST_BYTES) bytes = readFileSync(pathOf(file))
  } catch (error) {
    throw new Refusal(`The roster ${file} cannot be read (${(error as NodeJS.ErrnoException).code}).`)
  }
  if (!bytes) throw new Refusal(`The roster ${file} is over ${MOST_BYTES / 2 ** 20} MiB.`)
  // Excel's plain "CSV" is in the Western code page.
  return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252')
}

function fieldOf(heading: string): Field | undefined {
  const word = heading.toLowerCase().replace(/\(.*\)|[^\p{L}]/gu, '')
  return (Object.keys(COLUMNS) as Field[]).find((field) => COLUMNS[field].test(word))
}

function isHeadings(cells: readonly string[]): boolean {
  const fields = new Set(cells.map(fieldOf))
  return fields.has('addresses') && (['person', 'team', 'costCentre'] as const).some((field) => fields.has(field))
}

function cellsIn(text: string, delimiter: string, to?: number): string[][] {
  const lenient = {
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    skip_records_with_error: to !== undefined,
  }
  const records: string[][] = parse(text, { delimiter, record_delimiter: ['\r\n', '\n', '\r'], to, ...lenient })
  return records.map((cells) =>
    cells.map((cell) =>
      cell
        .normalize()
        .replace(/[\u200b\ufeff]/g, '')
        .trim(),
    ),
  )
}

/** The rows from the headings on, and the number of the first. */
function tableIn(text: string, file: string): { first: number; records: string[][] } {
  for (const delimiter of DELIMITERS) {
    const at = cellsIn(text, delimiter, MOST_TITLE_ROWS).findIndex(isHeadings)
    if (at < 0) continue
    try {
      return { first: at + 1, records: cellsIn(text, delimiter).slice(at) }
    } catch (error) {
      throw rosterFault(`the CSV is broken. ${messageOf(error)}`)
    }
  }
  const hint = text.includes('\0') ? ' If it is a workbook, save it as CSV.' : ''
  throw new Refusal(
    `The roster ${file} has no row of headings with "Email" or "User", and "Name", "Team" or "Cost centre".${hint}`,
  )
}

export function readSheet(file: string): Sheet {
  const { first, records } = tableIn(textIn(file), file)
  const [headings = [], ...body] = records
  const fields = headings.map(fieldOf)
  const twice = fields.findIndex((field, at) => field && field !== 'addresses' && fields.indexOf(field) < at)
  if (twice >= 0)
    throw rosterFault(
      `"${headings[fields.indexOf(fields[twice])]}" and "${headings[twice]}" head the same column. Rename one.`,
    )

  const rows = body.flatMap((cells, index): SheetRow[] => {
    const row = first + 1 + index
    // Two files that were joined have their headings twice.
    if (cells.join() === headings.join() || cells[0]?.startsWith('#')) return []
    if (cells.slice(headings.length).some(Boolean))
      throw rosterFault(`row ${row} has more cells than there are headings. Put a cell that holds a comma in quotes.`)
    const cell = (field: Field): string => (cells[fields.indexOf(field)] ?? '').replace(/\s+/g, ' ')
    const addresses = cells.filter((text, at) => text && fields[at] === 'addresses')
    const [person, team, costCentre] = [cell('person'), cell('team'), cell('costCentre')]
    // An empty row says nothing of anybody, and nor does a note under the table, such as "Exported on 1 June".
    if (!team && !costCentre && addresses.length + Number(person !== '') < 2 && !addresses[0]?.includes('@')) return []
    return [{ row, addresses, person, team, costCentre, from: cell('from'), until: cell('until') }]
  })
  if (rows.length === 0) throw new Refusal(`The roster ${file} has nobody under its headings.`)
  return { rows, hasUntil: fields.includes('until') }
}
