import { sep } from 'node:path'
import { hasRecords } from '../../transcripts/scan.ts'
import { mergePieces, type Source } from '../piece.ts'
import { withoutForgotten } from './forgotten.ts'
import type { Kept, Segment, SegmentKind } from './segment.ts'
import { Store } from './store.ts'

/** The pieces that this run has in memory, by file. */
export class Sources {
  private readonly byPath = new Map<string, Kept[]>()
  /** Segments that still hold something forgotten. */
  private readonly tainted = new Set<Segment>()
  private readonly unsaved = new Set<Kept>()

  constructor(readonly stores: readonly Store[]) {}

  get(path: string): Source | undefined {
    return this.byPath.get(path) as Source | undefined
  }

  all(): Array<Source & readonly Kept[]> {
    return [...this.byPath.values()] as unknown as Array<Source & readonly Kept[]>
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
    if (!piece.slot) this.unsaved.add(piece)
    pieces.push(piece)
    this.byPath.set(piece.path, pieces.length > 1 ? pieces.sort((a, b) => b.readAt - a.readAt) : pieces)
  }

  /**
   * Saves what is fresh, merged with the smaller segments of its kind. To settle, every segment must have been read:
   * the recent ones are then merged too, forgotten records are cleared out, and what is whole in a damaged one is copied.
   */
  save(kind: SegmentKind): boolean {
    return this.stores.map((store) => this.saveIn(store, kind)).every(Boolean)
  }

  private saveIn(store: Store, kind: SegmentKind): boolean {
    const fresh = new Set([...this.unsaved].filter((piece) => this.storeOf(piece) === store))
    const usable = store.segments.filter(({ isRead, fault }) => isRead && fault !== 'newer')
    const due =
      kind === 'recent' ? [] : usable.filter((one) => one.kind === 'recent' || one.fault || this.tainted.has(one))
    if (fresh.size + due.length === 0) return true
    const bytes = [...fresh].reduce((sum, { scan }) => sum + scan.requests.byteLength + scan.calls.byteLength, 0)
    const others = usable.filter((one) => one.kind === kind && !one.fault && !due.includes(one))
    const old = [
      ...due,
      ...Store.toMerge(
        others,
        due.reduce((sum, { size }) => sum + size, bytes),
      ),
    ]
    const isMoved = (piece: Kept): boolean => (piece.slot ? old.includes(piece.slot.segment) : fresh.has(piece))

    const moved: Kept[] = []
    for (const [path, pieces] of this.byPath) {
      if (!pieces.some(isMoved)) continue
      const runs: Kept[][] = []
      pieces.forEach((piece, index) => {
        if (index > 0 && isMoved(piece) && isMoved(pieces[index - 1] as Kept)) runs.at(-1)?.push(piece)
        else runs.push([piece])
      })
      const merged = runs.map((run): Kept => mergePieces(run as unknown as Source))
      moved.push(...merged.filter((_, index) => isMoved(runs[index]?.[0] as Kept)))
      this.byPath.set(path, merged)
    }
    for (const piece of fresh) this.unsaved.delete(piece)
    return store.replace(old, kind, moved)
  }

  private storeOf({ path, slot }: Kept): Store {
    const isOwn = ({ root }: Store): boolean =>
      slot ? root.path === slot.segment.root : path.startsWith(root.path + sep)
    return this.stores.find(isOwn) as Store
  }
}
