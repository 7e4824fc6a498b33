// The machine's spend, in `turnmeter/spend-v1`: a folder for each local month, with one for each day in it, and one for
// each session that has a budget. A day that is long over is folded into one figure in its month's folder.
import type { BudgetName } from '../../core/settings/budget-options.ts'
import type { Host } from '../host.ts'
import type { Entry } from '../meter/entry.ts'
import { RecentMap } from '../recent-map.ts'
import { Account } from './account.ts'

export const SPEND_FOLDER = 'turnmeter/spend-v1'

/** How old a reading of other processes' spend may be when a request is let through. */
const FRESH_MS = { today: 200, earlier: 5000 }
/** With no budget here, only other sessions can be waiting for the figure. */
const UNHURRIED_MS = 1000
const KEPT_ACCOUNTS = 40

/** This process's key, and what it has spent by folder. The next copy of the mod goes on from it, and so adds nothing twice. */
export type SpendingState = { key: string; own: Record<string, number> }

/** `account` holds the period's notices and what it was raised by. `parts` are the accounts of its spend. */
export type Standing = { spent: number; account: Account; parts: Account[] }

const twoDigits = (count: number): string => `${count}`.padStart(2, '0')

export function monthOf(at: number): string {
  const date = new Date(at)
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}`
}

export function dayOf(at: number): string {
  return `${monthOf(at)}/${twoDigits(new Date(at).getDate())}`
}

export class Spending {
  key = `spent_${Math.random().toString(36).slice(2)}`
  private readonly accounts = new RecentMap<string, Account>(KEPT_ACCOUNTS)
  private readonly unsaved = new Set<Account>()
  private timer: { cancel(): void } | undefined
  private saving: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly host: Host,
    private readonly configFolder: () => Promise<string>,
    private readonly wanted: { hasBudget: boolean; bySession: boolean },
    private readonly fault: (error: unknown) => undefined,
  ) {}

  get state(): SpendingState {
    const own = [...this.accounts].map(([name, account]) => [name, account.get(this.key)] as const)
    return { key: this.key, own: Object.fromEntries(own.filter(([, usd]) => usd > 0)) }
  }

  inherit({ key, own }: SpendingState): void {
    this.key = key
    for (const [name, usd] of Object.entries(own)) this.add(name, usd)
  }

  entry({ at, loop, usd, hostUsd }: Entry): void {
    const amount = usd ?? hostUsd ?? 0
    if (amount <= 0) return
    this.add(dayOf(at), amount)
    if (this.wanted.bySession) this.add(`sessions/${loop.session}`, amount)
  }

  /** Resolves once all so far is on disk, or has failed to get there. */
  flush(): Promise<unknown> {
    this.timer?.cancel()
    this.timer = undefined
    this.saving = this.saving.then(() => {
      const due = [...this.unsaved]
      this.unsaved.clear()
      const failed = (account: Account, error: unknown): unknown => this.unsaved.add(account) && this.fault(error)
      return Promise.all(due.map((account) => account.save(this.key).catch((error) => failed(account, error))))
    })
    return this.saving
  }

  account(name: string): Account {
    const account =
      this.accounts.get(name) ??
      new Account(this.host, async () => `${await this.configFolder()}/${SPEND_FOLDER}/${name}`)
    this.accounts.set(name, account)
    return account
  }

  /** What has been spent against a budget, as far as is known. `read` first brings that up to date. */
  standing(budget: BudgetName, session: string): Standing {
    const now = this.host.now()
    if (budget !== 'monthly') {
      const account = this.account(budget === 'daily' ? dayOf(now) : `sessions/${session}`)
      return { spent: account.spent, account, parts: [account] }
    }
    const account = this.account(monthOf(now))
    const parts = this.openDays(account, now)
    const folded = [...account.figures].reduce((sum, [key, usd]) => sum + (key.startsWith('day_') ? usd : 0), 0)
    return { spent: parts.reduce((sum, day) => sum + day.spent, folded), account, parts }
  }

  async read(budget: BudgetName, session: string, maxAgeMs = FRESH_MS.today): Promise<void> {
    const { account } = this.standing(budget, session)
    await account.read(maxAgeMs)
    if (budget !== 'monthly') return
    const today = this.account(dayOf(this.host.now()))
    const days = this.openDays(account, this.host.now())
    await Promise.all(days.map((day) => day.read(day === today ? maxAgeMs : FRESH_MS.earlier)))
  }

  /** The month's days that are not folded: today, those on disk, and any that only this process knows of. */
  private openDays(month: Account, now: number): Account[] {
    const prefix = `${monthOf(now)}/`
    const own = [dayOf(now), ...this.accounts.keys()].filter((name) => name.startsWith(prefix))
    const days = new Set([...own.map((name) => name.slice(prefix.length)), ...month.figures.keys()])
    return [...days]
      .filter((day) => /^\d\d$/.test(day) && !month.figures.has(`day_${day}`))
      .map((day) => this.account(prefix + day))
  }

  private add(name: string, usd: number): void {
    const account = this.account(name)
    account.figures.set(this.key, account.get(this.key) + usd)
    this.unsaved.add(account)
    if (this.wanted.hasBudget) void this.flush()
    else this.timer ??= this.host.after(UNHURRIED_MS, () => void this.flush())
  }
}
