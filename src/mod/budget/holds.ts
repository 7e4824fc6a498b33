import { type Clock, sleep, within } from '../../export/ports.ts'

/** Half of what a hook has. */
const LINGER_MS = 5000
/** After a hot reload, the hook that waits is the old copy's, and this one cannot see when it is done. */
const UNKNOWN_MS = 200

/**
 * A hook that waits for more than ten seconds is skipped, and its request sent. But its time stands still while it is
 * inside a call to Claude Code. So it makes one call after another, each of which a second hook keeps open for a while.
 */
export class Holds {
  private readonly waiting = new Set<Promise<unknown>>()

  async hold<T>(work: Promise<T>, call: () => Promise<unknown>): Promise<T> {
    const done: Promise<unknown> = work.catch(() => {}).then(() => this.waiting.delete(done))
    this.waiting.add(done)
    // The call fails once the hook is interrupted.
    for (let isOpen = true; isOpen && this.waiting.has(done); )
      isOpen = await call().then(
        () => true,
        () => false,
      )
    return work
  }

  /** For that second hook. */
  linger(clock: Clock): Promise<unknown> {
    return this.waiting.size > 0 ? within(clock, LINGER_MS, Promise.race(this.waiting)) : sleep(clock, UNKNOWN_MS)
  }
}
