import type { Clock } from '../export/ports.ts'

type Due = { at: number; callback(): void }

/**
 * Serves many timers from one of the host's. Setting or cancelling one there is a message to Claude Code's main thread,
 * and most of ours are time limits that are cancelled within a millisecond.
 */
export function sharedTimer(after: Clock['after']): Clock['after'] {
  const pending = new Set<Due>()
  /** The wall clock can be set, so time here is counted on one that cannot. */
  const now = (): number => performance.now()
  const wakings = new Set<number>()

  function wakeBy(at: number): void {
    if ([...wakings].some((waking) => waking <= at)) return
    wakings.add(at)
    after(Math.max(0, Math.ceil(at - now())), () => {
      wakings.delete(at)
      const due = [...pending].filter((timer) => timer.at <= Math.max(at, now())).sort((a, b) => a.at - b.at)
      for (const timer of pending) if (!due.includes(timer)) wakeBy(timer.at)
      for (const timer of due) if (pending.delete(timer)) timer.callback()
    })
  }

  return (ms, callback) => {
    const timer = { at: now() + ms, callback }
    pending.add(timer)
    wakeBy(timer.at)
    return { cancel: () => void pending.delete(timer) }
  }
}
