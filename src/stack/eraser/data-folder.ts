import {
  closeSync,
  cpSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { BlockIndex } from './block-index.ts'
import type { Person } from './person.ts'

const BLOCK = /^[\dA-Z]{26}$/

/** What is not yet in blocks. The log goes last: without it, the other two would be read into the wrong series. */
const HEAD = ['wbl', 'chunks_head', 'wal']

/** What a query, a compaction, a snapshot or a restore can leave behind. */
const LEFTOVER = /^(queries\.active|snapshots|chunk_snapshot\..*|\.new|[\dA-Z]{26}\.tmp.*)$/

function sync(folder: string): void {
  const handle = openSync(folder, 'r')
  fsyncSync(handle)
  closeSync(handle)
}

/** Never writes into the old file, which may be a link to the original's. */
function replace(path: string, content: string | Buffer): void {
  writeFileSync(`${path}.tmp`, content, { flush: true })
  renameSync(`${path}.tmp`, path)
  sync(dirname(path))
}

/** The files of a Prometheus that is not running. */
export class DataFolder {
  constructor(readonly path: string) {}

  /** Blocks take no room in the copy: Prometheus never writes into their files, so they are links. */
  copyTo(path: string): DataFolder {
    mkdirSync(path)
    for (const block of this.blocks()) {
      mkdirSync(join(path, block, 'chunks'), { recursive: true })
      for (const name of readdirSync(this.at(block), { recursive: true, encoding: 'utf8' })) {
        if (statSync(this.at(block, name)).isFile()) linkSync(this.at(block, name), join(path, block, name))
      }
    }
    for (const name of this.head()) cpSync(this.at(name), join(path, name), { recursive: true })
    return new DataFolder(path)
  }

  /** At its start, Prometheus skips all of its log from before a block's end, so none may end after the newest point. */
  endBlocksAt(end: number): void {
    for (const block of this.blocks()) {
      const meta = this.meta(block)
      if (meta.maxTime > end) replace(this.at(block, 'meta.json'), JSON.stringify({ ...meta, maxTime: end }))
    }
  }

  dropUnusedSymbols(): void {
    for (const block of this.blocks()) {
      const file = this.index(block).withoutUnusedSymbols()
      if (file) replace(this.at(block, 'index'), file)
    }
  }

  dropHead(): void {
    for (const name of this.head()) rmSync(this.at(name), { recursive: true })
  }

  /**
   * Takes the blocks of `copy` in place of all that is here. Each step is a rename, and the new comes before the old
   * goes. Prometheus counts a point that is in two blocks once, so it can start from any step with every total whole.
   */
  takeOver(copy: DataFolder, bin: string): void {
    const [own, wanted] = [this.blocks(), copy.blocks()]
    // Oldest first, since the newest block says how much of the log is skipped.
    wanted.sort((first, second) => copy.meta(first).maxTime - copy.meta(second).maxTime)
    for (const block of wanted) {
      const part = own.includes(block) ? join(block, 'index') : block
      renameSync(copy.at(part), this.at(part))
      sync(dirname(this.at(part)))
    }
    mkdirSync(bin)
    for (const name of [...own.filter((block) => !wanted.includes(block)), ...this.head(), ...this.leftovers()]) {
      renameSync(this.at(name), join(bin, name))
      sync(this.path)
    }
  }

  /** Reads the files themselves, since a query does not show what is only marked as deleted. */
  checkWithout(person: Person): void {
    const [stray] = [...this.head(), ...this.leftovers()]
    if (stray) throw new Error(`${stray} is still on Prometheus's disk.`)
    for (const block of this.blocks()) {
      const index = this.index(block)
      if (index.withoutUnusedSymbols()) throw new Error(`Block ${block} still has the names of deleted series.`)
      for (const { user, instance, __name__: name } of index.labelSets()) {
        if (person.owns(user, instance)) throw new Error(`Block ${block} still has their ${name}.`)
      }
    }
  }

  private at(...parts: string[]): string {
    return join(this.path, ...parts)
  }

  private blocks(): string[] {
    return readdirSync(this.path).filter((name) => BLOCK.test(name))
  }

  private head(): string[] {
    return HEAD.filter((name) => existsSync(this.at(name)))
  }

  private leftovers(): string[] {
    return readdirSync(this.path).filter((name) => LEFTOVER.test(name))
  }

  private meta(block: string): { maxTime: number } {
    return JSON.parse(readFileSync(this.at(block, 'meta.json'), 'utf8'))
  }

  private index(block: string): BlockIndex {
    return new BlockIndex(readFileSync(this.at(block, 'index')))
  }
}
