// Brings the history up to date with the files, and opens it.
// With an index, only the families of changed files are loaded, and what is new goes into a recent segment.
// Once that has grown, or without an index, the history is settled: all of it is loaded, merged and summed anew.
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { needHeap } from '../heap.ts'
import { configFoldersOf, type Root } from '../roots.ts'
import { Finder, type Found, type FoundFile } from '../transcripts/files.ts'
import { type ScanOptions, sizeOf } from '../transcripts/scan-files.ts'
import { rowCount } from '../transcripts/tables.ts'
import { factsOf, NO_FACTS } from './facts.ts'
import { MANY_FILES, noteLook, runningSessions, watchedFiles } from './glance.ts'
import { History, type Pricing } from './history.ts'
import { Index, type IndexName } from './index/index.ts'
import { isWhole, type Piece } from './piece.ts'
import { readFiles } from './read-files.ts'
import { Outdated } from './store/segment.ts'
import { Sources } from './store/sources.ts'
import { Store } from './store/store.ts'

/** Every run looks up and sums the recent rows again. A file counts as some rows, and one that gave none by its size. */
const RECENT = { mostRows: 2000, rowsPerFile: 5, bytesPerRow: 2000 }
/** About what a report holds in memory for each file. The records themselves are outside the heap. */
const FILE_BYTES = 6000
/** Another run can merge a segment away between its being listed and opened. */
const MOST_ATTEMPTS = 20

export type LoadOptions = ScanOptions & {
  roots: readonly Root[]
  /** Where the histories are. */
  folder: string
  /** Where records are kept while their files last, in place of the history. */
  cacheInstead?: string | undefined
  pricing: Pricing
  index?: IndexName | undefined
  /** Reads every file again, whatever the history has of it. */
  readsAll?: boolean
  /** A glance at the latest sessions may do, where there are many. */
  isHurried?: boolean
  /** What is new in the files is not saved. */
  isReadOnly?: boolean
}

function find({ roots, build, isHurried, cacheInstead, index: name }: LoadOptions, index: Index | undefined): Found {
  const [finder, configs] = [new Finder(build), roots.flatMap(configFoldersOf)]
  // To tell that a file has vanished, all of them must be seen.
  const known = cacheInstead ? undefined : index
  const look = isHurried && known && known.fileCount > MANY_FILES ? `${name?.path}-look` : undefined
  const watched = look === undefined ? undefined : watchedFiles(look)
  const running = look && !watched ? runningSessions(configs) : undefined
  for (const { path, folder } of watched ?? []) finder.addFile(path, folder)
  for (const config of configs) {
    if (!watched) finder.addTranscripts(config)
    finder.addJournal(config, (stamp) => known?.hasRead(stamp) === true)
  }
  if (look && running) noteLook(look, finder.found, running)
  return finder.found
}

function isKept({ path, stamp }: Pick<FoundFile, 'path' | 'stamp'>, sources: Sources): boolean {
  const source = sources.get(path)
  return source?.[0].stamp === stamp && isWhole(source)
}

class Loader {
  private readonly stores: Store[]
  private readonly sources: Sources
  private readonly index: Index | undefined
  private readonly indexName: IndexName | undefined
  /** The index's families that are loaded. */
  private readonly changed = new Set<number>()
  private readonly recent: Piece[]

  constructor(
    private readonly options: LoadOptions,
    mayUseIndex: boolean,
  ) {
    const { roots, folder, cacheInstead } = options
    this.stores = roots.map((root) => new Store(root, join(cacheInstead ?? folder, root.id), join(folder, root.id)))
    this.sources = new Sources(this.stores)
    const segments = this.stores.flatMap((store) => store.segments)
    const rules = JSON.stringify(this.stores.map((store) => store.rules))
    this.indexName = options.index && { ...options.index, key: options.index.key + rules }
    this.index = this.indexName && mayUseIndex ? Index.open(this.indexName, segments) : undefined
    this.recent = segments
      .filter((segment) => !this.index?.segments.includes(segment))
      .flatMap((segment) => segment.readAll())
    for (const piece of this.recent) this.sources.add(piece)
  }

  /** Undefined if it has to be done again, to settle. */
  async load(): Promise<History | undefined> {
    const { index, sources, options } = this
    const found = find(options, index)
    const unindexed = index ? found.files.filter(({ stamp }) => !index.hasRead(stamp)) : found.files
    if (options.cacheInstead && this.hasVanished(found.files, unindexed)) return this.dropCache()
    if (index && this.isOvergrown(this.recent, unindexed.length)) return undefined
    if (!index) this.refuseIfTooMany(found.files)
    this.loadFamilies((index) => unindexed.flatMap(({ path }) => index.familiesNamed(path)))

    const changed = unindexed.filter((file) => options.readsAll || !isKept(file, sources))
    const homes = [...(index?.facts.homes ?? []), ...sources.all().map(([{ home }]) => home)]
    const fresh = await readFiles(changed, options.readsAll ? new Sources([]) : sources, homes, options)
    for (const piece of fresh) if (!isKept(piece, sources) || piece.stamp === 0) sources.add(piece)
    const recent = [...this.recent, ...fresh]
    const emptyBytes = sizeOf(fresh.filter(({ path }) => !sources.get(path)))
    const isOvergrown = index !== undefined && this.isOvergrown(recent, unindexed.length, emptyBytes)
    if (!isOvergrown) this.loadFamilies((index) => recent.flatMap((piece) => index.familiesOf(piece)))
    const isSaved = !options.isReadOnly && sources.save(index ? 'recent' : 'settled')
    if (isOvergrown) return undefined
    return this.open(found, new Set(fresh.filter(({ stamp }) => stamp === 0).map(({ path }) => path)), isSaved)
  }

  private open(found: Found, unread: ReadonlySet<string>, isSaved: boolean): History {
    const { index, sources, stores, changed, indexName } = this
    const segments = stores.flatMap((store) => store.segments)
    const facts = factsOf(sources.all(), index?.facts ?? NO_FACTS)
    facts.skipped.push(...stores.flatMap((store) => store.faults()))
    const skipped = [
      ...found.skipped,
      ...facts.skipped.filter(({ path }) => existsSync(path)),
      ...stores.flatMap((store) => store.skipped),
    ]
    skipped.sort((a, b) => (a.path === b.path ? 0 : a.path < b.path ? -1 : 1))
    const history = new History(sources, facts, skipped, this.options.pricing, index && { index, changed })
    if (index || !indexName || !isSaved || found.files.length + segments.length === 0) return history
    const read = {
      ...found,
      files: found.files.filter(({ path }) => !unread.has(path)),
      closedDays: unread.size > 0 ? [] : found.closedDays,
    }
    Index.write(indexName, {
      segments,
      sources: sources.all(),
      sumFamilies: (families) => history.sumFamilies(families),
      facts,
      found: read,
    })
    return history
  }

  private refuseIfTooMany(files: readonly FoundFile[]): void {
    const count = Math.max(files.length, this.sources.all().length)
    needHeap(count * FILE_BYTES, count, 'transcripts and journal files')
  }

  private isOvergrown(pieces: readonly Piece[], files: number, emptyBytes = 0): boolean {
    const hasFault = this.stores.some((store) => store.faults().length > 0)
    const rows = pieces.reduce(
      (sum, { scan }) => sum + rowCount(scan),
      files * RECENT.rowsPerFile + emptyBytes / RECENT.bytesPerRow,
    )
    return rows > RECENT.mostRows || hasFault || this.sources.needsRewriting
  }

  private loadFamilies(familiesIn: (index: Index) => number[]): void {
    if (!this.index) return
    const families = [...new Set(familiesIn(this.index))]
      .filter((family) => !this.changed.has(family))
      .sort((a, b) => a - b)
    for (const family of families) this.changed.add(family)
    for (const piece of this.index.piecesOf(families)) this.sources.add(piece)
  }

  private hasVanished(files: readonly FoundFile[], unindexed: readonly FoundFile[]): boolean {
    const paths = new Set(files.map(({ path }) => path))
    const added = unindexed.filter(({ path }) => this.index?.familiesNamed(path).length === 0)
    return (
      files.length - added.length < (this.index?.fileCount ?? 0) || this.recent.some(({ path }) => !paths.has(path))
    )
  }

  /** With an index, a file only seems to have vanished. Settling shows whether one has. */
  private dropCache(): undefined {
    if (!this.index) for (const { folder } of this.stores) rmSync(folder, { recursive: true, force: true })
    return undefined
  }
}

export async function loadHistory(options: LoadOptions): Promise<History> {
  for (let attempt = 1; ; attempt++) {
    try {
      const history = await new Loader(options, attempt === 1).load()
      if (history) return history
    } catch (error) {
      if (!(error instanceof Outdated) || attempt >= MOST_ATTEMPTS) throw error
    }
  }
}
