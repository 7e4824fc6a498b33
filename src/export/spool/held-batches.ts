import { MAX_HELD_BATCHES } from '../limits.ts'
import type { Batch, Spool } from './spool.ts'

type Held = { batch: Batch; disk: 'writing' | 'written' | 'refused'; settled: Promise<unknown> }

/** This session's undelivered batches. They are sent from here, so that a broken disk does not stop them. */
export class HeldBatches {
  private readonly held = new Map<string, Held>()

  constructor(
    private readonly spool: Spool,
    private readonly onDiskFault: (error: unknown) => void,
    private readonly onLost: () => void,
  ) {}

  get batches(): Batch[] {
    return [...this.held.values()].map(({ batch }) => batch)
  }

  get size(): number {
    return this.held.size
  }

  /** How many exist only in memory. */
  get unsaved(): number {
    return [...this.held.values()].filter(({ disk }) => disk !== 'written').length
  }

  has(name: string): boolean {
    return this.held.has(name)
  }

  /** Resolves once the disk has taken the batch, or refused it. */
  add(batch: Batch): Promise<unknown> {
    const held: Held = { batch, disk: 'writing', settled: Promise.resolve() }
    this.held.set(batch.name, held)
    const [oldest] = this.held.values()
    if (oldest && this.held.size > MAX_HELD_BATCHES) this.leave(oldest.batch)
    return this.write(held)
  }

  /** The batches whose files another session has delivered and removed. */
  gone(): Promise<Batch[]> {
    const written = [...this.held.values()].filter(({ disk }) => disk === 'written')
    return this.spool.missing(written.map(({ batch }) => batch))
  }

  /** For a delivered batch. Answers whether it has a file to remove, once that is known. */
  async release({ name }: Batch): Promise<boolean> {
    const held = this.held.get(name)
    this.held.delete(name)
    await held?.settled
    return held?.disk !== 'refused'
  }

  /** Leaves a batch to the spool, or loses it if the spool would not have it. */
  leave(batch: Batch): void {
    if (this.has(batch.name)) void this.release(batch).then((hasFile) => hasFile || this.onLost())
  }

  /** While the collector is down, the spool keeps what it can, so that an outage costs no memory. */
  async leaveToSpool(): Promise<void> {
    for (const held of this.held.values()) {
      if (held.disk === 'written') this.held.delete(held.batch.name)
    }
    // The disk may have room again.
    for (const held of this.held.values()) {
      if (held.disk === 'refused' && !(await this.write(held))) return
    }
  }

  private write(held: Held): Promise<boolean> {
    held.disk = 'writing'
    const written = this.spool.put(held.batch).then(
      () => 'written' as const,
      async (error) => {
        this.onDiskFault(error)
        // What a full disk took of the file would be counted as a second loss.
        await this.spool.remove(held.batch).catch(() => {})
        return 'refused' as const
      },
    )
    const settled = written.then((disk) => {
      held.disk = disk
      return disk === 'written'
    })
    held.settled = settled
    return settled
  }
}
