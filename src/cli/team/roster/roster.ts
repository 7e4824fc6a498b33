// Who is behind each address, and in which team and cost centre they were on each day.
import { dateReader } from './dates.ts'
import { readSheet, rosterFault, type Sheet, type SheetRow } from './sheet.ts'

/** `isDated` is false on a day that none of the person's rows covers. The team and the cost centre are then empty. */
export type Placement = { person: string; team: string; costCentre: string; isDated: boolean }

/** Both days are included. */
type Stint = Placement & { from: string; until: string; row: number }

type Person = { unplaced: Placement; stints: Stint[]; rows: SheetRow[] }

const [EVER, FOR_GOOD] = ['', '9999-12-31']

export const folded = (text: string): string => text.normalize().toLowerCase()

/** A name such as "Lee, Sam" can be a user too, so commas and spaces part only email addresses. */
function addressesOf({ addresses }: SheetRow): string[] {
  return addresses
    .flatMap((cell) => cell.split(/[;\r\n]/))
    .flatMap((text) => {
      const bracketed = text.match(/(?<=<)[^<>]+@[^<>]+(?=>)/g)
      const words = text.split(/[\s,]+/).filter(Boolean)
      return bracketed ?? (text.includes('@') ? words : text.trim())
    })
    .filter(Boolean)
}

/** "Payments" and "payments" are one team, and must be one row of a bill. */
function firstSpelling(known: Map<string, string>, text: string): string {
  if (!known.has(folded(text))) known.set(folded(text), text)
  return known.get(folded(text)) as string
}

export class Roster {
  /** Whether anybody's place depends on the day. */
  readonly hasDates: boolean
  private readonly byAddress = new Map<string, Person>()
  private readonly byName = new Map<string, Person>()
  private readonly teams = new Map<string, string>()

  constructor({ hasUntil, ...sheet }: Sheet) {
    const centres = new Map<string, string>()
    const rows = sheet.rows.map((row) => {
      return { ...row, team: firstSpelling(this.teams, row.team), costCentre: firstSpelling(centres, row.costCentre) }
    })
    // Named rows go first, so that a row with only an address finds its person wherever it stands.
    for (const row of rows.toSorted((a, b) => Number(!a.person) - Number(!b.person))) this.add(row)
    const dates = rows.flatMap(({ from, until }) => [from, until]).filter(Boolean)
    const readDate = dateReader(dates)
    for (const person of this.byName.values()) person.stints = stintsOf(person, readDate, hasUntil)
    this.hasDates = dates.length > 0
  }

  /** `user` is one of a person's addresses, or their name. */
  personAt(user: string): string | undefined {
    return this.find(user)?.unplaced.person
  }

  /** A team's name as the roster spells it, if it has that team. */
  teamNamed(team: string): string {
    return this.teams.get(folded(team)) ?? team
  }

  /** Undefined for somebody who is not on the roster. */
  placementsOf(user: string): ((day: string) => Placement) | undefined {
    const person = this.find(user)
    return person && ((day) => placementOn(person, day))
  }

  placedOn(day: string): Placement[] {
    return [...this.byName.values()].map((person) => placementOn(person, day)).filter(({ isDated }) => isDated)
  }

  private find(user: string): Person | undefined {
    return this.byAddress.get(folded(user)) ?? this.byName.get(folded(user))
  }

  private add(row: SheetRow): void {
    const addresses = addressesOf(row)
    const name = row.person || addresses.map((address) => this.personAt(address)).find(Boolean) || addresses[0]
    if (name === undefined) throw rosterFault(`row ${row.row} has neither an address nor a name.`)
    const unplaced = { person: name, team: '', costCentre: '', isDated: false }
    const person = this.byName.get(folded(name)) ?? { unplaced, stints: [], rows: [] }
    this.byName.set(folded(name), person)
    person.rows.push(row)
    for (const address of addresses) {
      const other = this.byAddress.get(folded(address)) ?? person
      if (other !== person) {
        const { row: there } = other.rows.find((one) => addressesOf(one).map(folded).includes(folded(address))) ?? row
        throw rosterFault(
          `${address} belongs to ${other.unplaced.person} in row ${there}, and to ${name} in row ${row.row}. Give it to one.`,
        )
      }
      this.byAddress.set(folded(address), person)
    }
  }
}

function placementOn({ stints, unplaced }: Person, day: string): Placement {
  return stints.findLast(({ from, until }) => from <= day && day <= until) ?? unplaced
}

/** In order of their first days. Without a column of last days, each row lasts until the person's next one begins. */
function stintsOf({ unplaced, rows }: Person, readDate: ReturnType<typeof dateReader>, hasUntil: boolean): Stint[] {
  // A row with neither a team nor a cost centre only adds addresses, unless the person has no other.
  const placing = rows.filter(({ team, costCentre }) => team || costCentre)
  const stints = (placing.length > 0 ? placing : rows)
    .map(({ row, team, costCentre, ...days }): Stint => {
      const [from, until] = [
        days.from ? readDate(days.from, row) : EVER,
        days.until ? readDate(days.until, row) : FOR_GOOD,
      ]
      if (until < from) throw rosterFault(`row ${row} ends on ${until}, before it begins on ${from}.`)
      return { person: unplaced.person, team, costCentre, isDated: true, from, until, row }
    })
    .sort((a, b) => Number(a.from > b.from) - Number(a.from < b.from))

  // Of the rows so far with each place, the one that lasts longest. Only it need be held against the next.
  const longest = new Map<string, Stint>()
  for (const stint of stints) {
    const place = JSON.stringify([stint.team, stint.costCentre])
    for (const [otherPlace, other] of longest) {
      const isEnded = hasUntil ? other.until < stint.from : other.from < stint.from
      if (isEnded) longest.delete(otherPlace)
      else if (otherPlace !== place) throw overlap(other, stint)
    }
    if (stint.until >= (longest.get(place)?.until ?? EVER)) longest.set(place, stint)
  }
  return stints
}

function overlap(earlier: Stint, later: Stint): Error {
  const [first, second] = [earlier.row, later.row].sort((a, b) => a - b)
  return rosterFault(
    `rows ${first} and ${second} put ${later.person} in two teams or cost centres ${later.from ? `on ${later.from}` : 'at once'}. End one row the day before the other begins. If these are two people, give them different names.`,
  )
}

export function readRoster(file: string): Roster {
  return new Roster(readSheet(file))
}
