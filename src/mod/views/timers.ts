import type { Session } from '../session.ts'

/** Timers by name, of which at most one of each is pending. What they throw goes to the debug log. */
export class Timers {
  private readonly pending = new Map<string, { cancel(): void }>()

  constructor(private readonly session: Session) {}

  has(name: string): boolean {
    return this.pending.has(name)
  }

  once(name: string, ms: number, work: () => Promise<unknown>): void {
    if (this.pending.has(name)) return
    const timer = this.session.host.after(ms, () => {
      this.pending.delete(name)
      this.session.safely(work)?.catch(this.session.fault)
    })
    this.pending.set(name, timer)
  }

  cancel(name: string): void {
    this.pending.get(name)?.cancel()
    this.pending.delete(name)
  }
}
