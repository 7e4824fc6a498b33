export type StatePort = {
  get(): Promise<{ value: unknown; version: number }>
  setIf(value: unknown, version: number): Promise<{ isSet: boolean; version: number }>
}

/**
 * `json` is the snapshot: Claude Code checks and freezes each object that it stores, and a text is one. A released mod
 * put its fields beside `generation`. `late` is what replaced copies have observed since, and no snapshot has yet.
 */
type Stored<Kept, News> = Partial<Kept> & { json?: string; generation?: number; late?: News[] }

export type HandoffPorts<Kept, News> = {
  /** Everything that a reload would lose, as it stands. */
  snapshot(): Kept
  /** Takes in what the copy before this one kept. It is called before any `absorb` or `snapshot`. */
  inherit(kept: Partial<Kept>, isFromFirstRelease: boolean): void
  absorb(news: News): void
}

const ATTEMPTS = 5

/**
 * Hands work from one copy of the mod to the next across a hot reload, through one value in `$.state`.
 * The old copy can outlive the reload to finish a request. All that it did since its last snapshot is then void, and it
 * passes on what it has observed since, for the new copy to count. So exactly one copy counts each thing.
 */
export class ReloadHandoff<Kept extends object, News> {
  /** Resolves once this copy has taken over, with whether there was one before it. */
  readonly isSuccessor: Promise<boolean>
  private generation = 0
  private version = 0
  private isReplaced = false
  private readonly sinceSnapshot: News[] = []
  /** How much of the stored `late` is in this copy's work already. */
  private absorbed = 0
  private queue: Promise<unknown>
  private queued: Promise<boolean> | undefined

  constructor(
    private readonly state: StatePort,
    private readonly ports: HandoffPorts<Kept, News>,
  ) {
    this.isSuccessor = this.takeOver()
    this.queue = this.isSuccessor.catch(() => {})
  }

  observed(news: News): void {
    // Where `$.state` fails, no snapshot ever empties this.
    if (this.sinceSnapshot.push(news) > 1000) this.sinceSnapshot.shift()
  }

  /** Resolves once a reload can lose nothing so far. Answers false if a newer copy has taken over. */
  keep(): Promise<boolean> {
    this.queued ??= this.queue.then(() => {
      this.queued = undefined
      return this.write()
    })
    this.queue = this.queued.catch(() => {})
    return this.queued
  }

  private async read(): Promise<Stored<Kept, News>> {
    const { value, version } = await this.state.get()
    this.version = version
    return (value ?? {}) as Stored<Kept, News>
  }

  private async setIf(value: Stored<Kept, News>): Promise<boolean> {
    const { isSet, version } = await this.state.setIf(value, this.version)
    if (isSet) this.version = version
    return isSet
  }

  private absorb({ late = [] }: Stored<Kept, News>): void {
    for (const news of late.slice(this.absorbed)) this.ports.absorb(news)
    this.absorbed = late.length
  }

  private async takeOver(): Promise<boolean> {
    for (let attempt = 1; ; attempt++) {
      const stored = await this.read()
      this.generation = (stored.generation ?? 0) + 1
      if (!(await this.setIf({ ...stored, generation: this.generation })) && attempt < ATTEMPTS) continue
      this.ports.inherit(stored.json ? JSON.parse(stored.json) : stored, this.generation > 1 && !stored.json)
      this.absorb(stored)
      return this.generation > 1
    }
  }

  private async write(): Promise<boolean> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (await (this.isReplaced ? this.passOn() : this.writeSnapshot())) break
    }
    return !this.isReplaced
  }

  private async writeSnapshot(): Promise<boolean> {
    const covered = this.sinceSnapshot.length
    const snapshot = { json: JSON.stringify(this.ports.snapshot()), generation: this.generation }
    if (await this.setIf(snapshot as Stored<Kept, News>)) {
      this.sinceSnapshot.splice(0, covered)
      this.absorbed = 0
      return true
    }
    const stored = await this.read()
    this.isReplaced = (stored.generation ?? 0) > this.generation
    if (!this.isReplaced) this.absorb(stored)
    return false
  }

  private async passOn(): Promise<boolean> {
    const news = [...this.sinceSnapshot]
    if (news.length === 0) return true
    const stored = await this.read()
    const isSet = await this.setIf({ ...stored, late: [...(stored.late ?? []), ...news] })
    if (isSet) this.sinceSnapshot.splice(0, news.length)
    return isSet
  }
}
