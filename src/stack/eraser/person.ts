import { UNATTENDED } from '../../core/catalogue.ts'
import { printable } from '../../core/format/text.ts'
import { UNKNOWN } from '../../core/request.ts'

/** Many people's work goes under each of these. */
export const SHARED_USERS = ['ci', UNATTENDED, UNKNOWN]
const MAX_NAMES = 100

/** Asks a Prometheus at a path under /api/v1/, and answers the reply's `data`. */
export type Api = <Data>(path: string, parameters?: string[][]) => Promise<Data>

export type Rows = { result: Array<{ metric: Record<string, string>; value: [number, string] }> }

/** Longer than any retention, and reaching past a clock that runs ahead. */
export const ALL_TIME = '[20y] offset -1d'

const isAddress = (name: string): boolean => name.includes('@')
const folded = (name: string): string => (isAddress(name) ? name.toLowerCase() : name)

/** Whoever has one of these names as `user` or as `instance`. Only an address may differ in case. */
export class Person {
  private readonly pattern: string

  constructor(readonly names: readonly string[]) {
    if (names.length === 0 || names.length > MAX_NAMES) throw new Error(`Give from 1 to ${MAX_NAMES} names.`)
    for (const name of names) {
      if (name.trim() === '') throw new Error('A name is empty.')
      if (printable(name) !== name) throw new Error(`"${printable(name)}" has a control character.`)
      if (SHARED_USERS.includes(name)) throw new Error(`"${name}" is no one person: many senders share it.`)
    }
    const literal = (name: string): string => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    this.pattern = JSON.stringify(
      names.map((name) => (isAddress(name) ? `(?i:${literal(name)})` : literal(name))).join('|'),
    )
  }

  /** The stack's own series have an instance too, but no user. */
  owns(user: string | undefined, instance = ''): boolean {
    return !!user && this.names.some((name) => [folded(user), folded(instance)].includes(folded(name)))
  }

  /** The same as `owns`, as two lists of PromQL matchers that share no series. */
  get matchers(): string[] {
    return [`user=~${this.pattern}`, `user!="", user!~${this.pattern}, instance=~${this.pattern}`]
  }

  get otherPeople(): string {
    return `user!~${this.pattern}, instance!~${this.pattern}`
  }

  /** As the parameters of a call to Prometheus. */
  get selection(): string[][] {
    return this.matchers.map((matchers) => ['match[]', `{${matchers}}`])
  }

  /** The values that a label has on their series. */
  valuesOf(api: Api, label: string): Promise<string[]> {
    return api(`label/${label}/values`, this.selection)
  }

  async checkGoneFrom(api: Api): Promise<void> {
    const left = await this.valuesOf(api, '__name__')
    if (left.length > 0) throw new Error(`Prometheus still has series of theirs: ${printable(left.join(', '))}.`)
  }
}
