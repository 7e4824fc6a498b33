import { sep } from 'node:path'
import { hasRecords } from '../../transcripts/scan.ts'
import { sizeOf } from '../../transcripts/scan-files.ts'
import { mergePieces, type Source } from '../piece.ts'
import { withoutForgotten } from './forgotten.ts'
import type { Kept, Segment, SegmentKind } from './segment.ts'
import { Store } from './store.ts'

/** Merges each run of pieces that are moved. One that stays between two keeps its place in the order. */
function withMerged([newest, ...older]: Source<Kept>, isMoved: (piece: Kept) => boolean): Source<Kept> {
  const runs: Array<[Kept, ...Kept[]]> = [[newest]]
  for (const piece of older) {
    const run = runs.at(-1) as Kept[]
    if (isMoved(piece) && run.every(isMoved)) run.push(piece)
    else runs.push([piece])
  }
  return runs.map(mergePieces) as [Kept, ...Kept[]]
}

/** The pieces that this run has in memory, by file. */
export class Sources {
  private readonly byPath = new Map<string, Source<Kept>>()
  /** Segments that still hold something forgotten. */
  private readonly tainted = new Set<Segment>()

  constructor(readonly stores: readonly Store[]) {}

  get(path: string): Source | undefined {
    return this.byPath.get(path)
  }

  all(): Array<Source<Kept>> {
    return [...this.byPath.values()]
  }

  get needsRewriting(): boolean {
    return this.tainted.size > 0
  }

  /** One without a slot is fresh from its file, and waits for `save`. */
  add(given: Kept): void {
    const piece = withoutForgotten(given, this.storeOf(given).rules)
    if (piece !== given && given.slot) this.tainted.add(given.slot.segment)
    const pieces = this.byPath.get(piece.path) ?? []
    // An empty piece still says that its file has been read. Alone it is not kept, as it would only keep the file's name.
    const isEmpty = !hasRecords(piece.scan) && piece.scan.skipped.length === 0
    if (isEmpty && (piece !== given || (!piece.slot && pieces.length === 0))) return
    const source: [Kept, ...Kept[]] = [piece, ...pieces]
    this.byPath.set(
      piece.path,
      source.sort((a, b) => b.readAt - a.readAt),
    )
  }

  /**
   * Saves what is fresh, merged with the smaller segments of its kind. To settle, every segment must have been read:
   * the recent ones are then merged too, forgotten records are cleared out, and what is whole in a damaged one is copied.
   */
  save(kind: SegmentKind): boolean {
    return this.stores.map((store) => this.saveIn(store, kind)).every(Boolean)
  }

  private saveIn(store: Store, kind: SegmentKind): boolean {
    const fresh = this.all()
      .flat()
      .filter((piece) => !piece.slot && this.storeOf(piece) === store)
    const usable = store.segments.filter(({ isRead, fault }) => isRead && fault !== 'newer')
    const isDue = (one: Segment): boolean => one.kind === 'recent' || one.fault !== undefined || this.tainted.has(one)
    const due = kind === 'settled' ? usable.filter(isDue) : []
    if (fresh.length + due.length === 0) return true
    const bytes =
      sizeOf(due) + fresh.reduce((sum, { scan }) => sum + scan.requests.byteLength + scan.calls.byteLength, 0)
    const others = usable.filter((one) => one.kind === kind && !one.fault && !due.includes(one))
    const old = [...due, ...Store.toMerge(others, bytes)]
    const isMoved = (piece: Kept): boolean =>
      piece.slot ? old.includes(piece.slot.segment) : this.storeOf(piece) === store

    const moved: Kept[] = []
    for (const [path, source] of this.byPath) {
      if (!source.some(isMoved)) continue
      const merged = withMerged(source, isMoved)
      moved.push(...merged.filter(isMoved))
      this.byPath.set(path, merged)
    }
    return store.replace(old, kind, moved)
  }

  private storeOf({ path, slot }: Kept): Store {
    const isOwn = ({ root }: Store): boolean =>
      slot ? root.path === slot.segment.root : path.startsWith(root.path + sep)
    return this.stores.find(isOwn) as Store
  }
}
