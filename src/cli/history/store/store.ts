// The history of one config folder. It needs no lock: a run only adds segments, and removes those whose pieces it has
// just written into a new one. Runs that race can leave a record twice, and it counts once.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Root } from '../../roots.ts'
import { listSaved, saveFile } from '../../save-file.ts'
import { type Skipped, unreadable } from '../../transcripts/files.ts'
import { RULE_NAME, RULE_VERSION, type Rule } from './forgotten.ts'
import { type Kept, Outdated, SEGMENT_NAME, Segment, type SegmentKind } from './segment.ts'

/** Below this, a segment is merged whatever the size of the new one. */
const SMALL_BYTES = 16 * 1024
/** A segment is read and written in one call, which takes up to 2 GiB, so from here on it is not merged. */
const LARGE_BYTES = 256 * 1024 * 1024

export class Store {
  segments: Segment[] = []
  readonly rules: Rule[] = []
  /** What could not be opened, read or saved. */
  readonly skipped: Skipped[] = []

  /** The rules are in `rulesFolder` even where the records are only kept as a cache. */
  constructor(
    readonly root: Root,
    readonly folder: string,
    private readonly rulesFolder = folder,
  ) {
    this.each(folder, SEGMENT_NAME, (path) => this.segments.push(new Segment(path, root.path)))
    this.each(rulesFolder, RULE_NAME, (path) => this.readRule(path))
  }

  /** Those of `candidates` to write again along with `bytes` more. Sizes double, so there are few, and few rewrites. */
  static toMerge(candidates: readonly Segment[], bytes: number): Segment[] {
    const sorted = candidates.filter(({ size }) => size < LARGE_BYTES).sort((a, b) => a.size - b.size)
    let [smaller, count] = [bytes, 0]
    sorted.forEach(({ size }, index) => {
      if (size <= Math.max(SMALL_BYTES, smaller * 2)) count = index + 1
      smaller += size
    })
    return sorted.slice(0, count)
  }

  /** Writes `pieces`, and only then removes the segments that they came from. Answers whether they are saved. */
  replace(old: readonly Segment[], kind: SegmentKind, pieces: readonly Kept[]): boolean {
    try {
      if (pieces.length > 0) this.segments.push(Segment.write(this.folder, this.root.path, kind, pieces))
      const removed = old.filter(({ fault }) => !fault)
      this.segments = this.segments.filter((segment) => !removed.includes(segment))
      for (const { path } of removed) rmSync(path, { force: true })
      return true
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code === undefined) throw error
      // Another run has merged the new segment away already.
      if (code === 'ENOENT' && (error as NodeJS.ErrnoException).syscall === 'open') throw new Outdated(this.folder)
      this.skipped.push({ path: this.folder, reason: 'unsaved', code })
      return false
    }
  }

  addRule(rule: Rule): void {
    const name = `forgotten-${Date.now().toString(36)}${process.pid.toString(36)}.json`
    saveFile(join(this.rulesFolder, name), [Buffer.from(`${JSON.stringify(rule)}\n`)])
    this.rules.push(rule)
  }

  /** Of the segments that have been read. */
  faults(): Skipped[] {
    return this.segments.flatMap(({ path, fault }) => (fault ? [{ path, reason: fault }] : []))
  }

  private each(folder: string, pattern: RegExp, take: (path: string) => void): void {
    let names: string[] = []
    try {
      names = listSaved(folder)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOTDIR') this.skipped.push(...unreadable(folder, error))
    }
    for (const path of names.filter((name) => pattern.test(name)).map((name) => join(folder, name))) {
      try {
        take(path)
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ENOENT') throw new Outdated(`${path} has been merged.`)
        this.skipped.push(...unreadable(path, error))
      }
    }
  }

  private readRule(path: string): void {
    const text = readFileSync(path, 'utf8')
    try {
      const rule: Rule = JSON.parse(text)
      if (rule.version > RULE_VERSION) this.skipped.push({ path, reason: 'newer' })
      else if (rule.since <= rule.until) this.rules.push(rule)
      else throw new RangeError('A rule has a period.')
    } catch {
      this.skipped.push({ path, reason: 'damaged' })
    }
  }
}
