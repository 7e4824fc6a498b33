import { HOUR_MS } from '../../core/time.ts'
import { digest } from '../digest.ts'
import { type Clock, isMissing, sleep, type VersionedFiles } from '../ports.ts'

export const LANES = 1000
const ATTEMPTS = 40
/** A file that reads as torn this often at one version was left so by a crash, not caught mid-write. */
const TORN_READS = 4
/** One job can start Claude Code many times in its container. */
const JOB_MS = 6 * HOUR_MS

/** What tells this machine from a copy of its disk. */
export type Machine = { name: string; bootId: string; isContainer: boolean }

/** `isNew` while nothing shows that the installation will outlast the job that made it. */
export type Identity = { instance: string; user: string; isNew: boolean }

/** One step of the lane counter: when, from which value (null if there was none), and to which. */
export type LaneStep = [at: number, from: number | null, to: number]

export const SEED = /^[\da-f-]{36}$/

export const anonymousUser = (seed: string): Promise<string> => digest(12, seed)

/** The files that the sessions of one installation share: a random seed, and the counter that deals out lanes. */
export class Installation {
  constructor(
    private readonly files: VersionedFiles,
    private readonly clock: Clock,
    private readonly folder: string,
    private readonly machine: Machine,
    private readonly onLane?: (step: LaneStep) => void,
  ) {}

  async identity(): Promise<Identity> {
    const path = `${this.folder}/seed`
    const made = crypto.randomUUID()
    const { text: seed, version } = await this.update(path, SEED, (held) => held ?? made)
    // A copy of the folder differs in its path, its machine or its file times, and so is another instance.
    const [instance, user] = await Promise.all([
      digest(32, seed, this.machine.name, path, version),
      anonymousUser(seed),
    ])
    return { instance, user, isNew: seed === made || (this.machine.isContainer && (await this.isYoung())) }
  }

  private async isYoung(): Promise<boolean> {
    const seed = (await this.files.list(this.folder)).find(({ name }) => name === 'seed')
    return this.clock.now() - (seed?.mtimeMs ?? 0) < JOB_MS
  }

  /** A lane that no other session of this installation has taken lately. */
  async nextLane(): Promise<number> {
    let from: number | null = null
    const { text } = await this.update(`${this.folder}/lane`, /^\d{3}$/, (held) => {
      from = held === undefined ? null : Number(held)
      const lane = from === null ? Math.floor(Math.random() * LANES) : (from + 1) % LANES
      return String(lane).padStart(3, '0')
    })
    this.onLane?.([this.clock.now(), from, Number(text)])
    // Cloned virtual machines can match in everything else, the counter included.
    const offset = Number.parseInt(await digest(6, this.machine.bootId), 16)
    return (Number(text) + offset) % LANES
  }

  private async read(path: string): Promise<{ text: string; version: number }> {
    try {
      // The version comes first, so that a write between the two fails the compare-and-set.
      return { version: await this.files.version(path), text: await this.files.read(path) }
    } catch (error) {
      if (isMissing(error)) return { text: '', version: 0 }
      throw error
    }
  }

  private async update(
    path: string,
    valid: RegExp,
    change: (held: string | undefined) => string,
  ): Promise<{ text: string; version: number }> {
    const torn: number[] = []
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const { text, version } = await this.read(path)
      const held = valid.test(text) ? text : undefined
      if (held === undefined) torn.push(version)
      if (held !== undefined || version === 0 || torn.filter((seen) => seen === version).length >= TORN_READS) {
        const next = change(held)
        if (next === held) return { text, version }
        if (await this.files.writeIf(path, next, version))
          return { text: next, version: await this.files.version(path) }
      }
      await sleep(this.clock, 5 + Math.random() * 40)
    }
    throw new Error('too many sessions are starting at once')
  }
}
