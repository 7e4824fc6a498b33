import type { Kept, Predecessor } from '../export/exporter.ts'

type Held = { generation: number; kept?: Kept | undefined }

export type StatePort = {
  get(): Promise<{ value: unknown; version: number }>
  setIf(value: unknown, version: number): Promise<{ isSet: boolean; version: number }>
}

const ATTEMPTS = 3

/**
 * Hands unspooled measurements from one copy of the mod to the next, across a hot reload.
 * The old copy can outlive the reload to finish a request, so it must learn that it has been replaced.
 */
export class ReloadHandoff {
  /** What the copy before this one left, if there was one. */
  readonly inherited: Promise<Predecessor | undefined>
  private generation = 0
  private version = 0
  private isReplaced = false
  private queue: Promise<unknown>
  private queued: Promise<boolean> | undefined
  private latest: Kept | undefined

  constructor(private readonly state: StatePort) {
    this.inherited = this.takeOver()
    this.queue = this.inherited.catch(() => {})
  }

  /** Answers false once a newer copy has taken over, and with it all that was kept. */
  keep(kept: Kept): Promise<boolean> {
    this.latest = kept
    this.queued ??= this.queue.then(() => {
      this.queued = undefined
      return this.write()
    })
    this.queue = this.queued.catch(() => {})
    return this.queued
  }

  private async takeOver(): Promise<Predecessor | undefined> {
    for (let attempt = 1; ; attempt++) {
      const { value, version } = await this.state.get()
      const { generation = 0, kept } = (value ?? {}) as Partial<Held>
      this.generation = generation + 1
      const written = await this.state.setIf({ generation: this.generation, kept }, version)
      this.version = written.version
      if (written.isSet || attempt === ATTEMPTS) return generation > 0 ? { kept } : undefined
    }
  }

  private async write(): Promise<boolean> {
    for (let attempt = 0; attempt < ATTEMPTS && !this.isReplaced; attempt++) {
      const written = await this.state.setIf({ generation: this.generation, kept: this.latest }, this.version)
      this.version = written.version
      if (written.isSet) break
      this.isReplaced = (((await this.state.get()).value as Held | undefined)?.generation ?? 0) > this.generation
    }
    return !this.isReplaced
  }
}
