import type { Verdict } from './change.ts'
import type { Diff } from './diff.ts'

export type Turn = { id: string; prompt: string }

export type Edit = Verdict & {
  turn: Turn
  tool: string
  agent: string
  path: string
  /** The path from the project's root, if it is under it. */
  name: string
  diff: Diff
  /** The file as the call left it. Absent if it was not looked at. */
  stamp?: string | undefined
}

export const HISTORY_LIMITS = { edits: 500, characters: 2_000_000 }

/** The session's latest edits, oldest first, and the one on show. */
export class EditLog {
  private cursor = 0

  constructor(readonly edits: Edit[] = []) {
    this.toTurn(1)
  }

  get current(): Edit | undefined {
    return this.edits[this.cursor]
  }

  /** The ids of the turns that edited. */
  get turns(): string[] {
    return [...new Set(this.edits.map((edit) => edit.turn.id))]
  }

  editsOf(turnId: string | undefined): Edit[] {
    return this.edits.filter((edit) => edit.turn.id === turnId)
  }

  add(edit: Edit): void {
    this.edits.push(edit)
    let characters = this.edits.reduce((sum, { diff }) => sum + diff.source.length, 0)
    while (this.edits.length > HISTORY_LIMITS.edits || characters > HISTORY_LIMITS.characters) {
      characters -= this.edits.shift()?.diff.source.length ?? 0
      this.cursor = Math.max(0, this.cursor - 1)
    }
  }

  /** Goes to the first edit of a turn, where 1 is the last turn that edited. Answers whether there is such a turn. */
  toTurn(back: number): boolean {
    const { turns } = this
    const index = this.edits.findIndex((edit) => edit.turn.id === turns[turns.length - back])
    if (index >= 0) this.cursor = index
    return index >= 0
  }

  step(by: number): void {
    if (this.edits[this.cursor + by]) this.cursor += by
  }

  stepTurn(by: number): void {
    const { turns, current } = this
    if (current) this.toTurn(turns.length - turns.indexOf(current.turn.id) - by)
  }

  /** Whether a later call has changed the file of the edit on show. */
  get isSuperseded(): boolean {
    const path = this.current?.path
    return this.edits.some((edit, index) => index > this.cursor && edit.path === path && edit.status === 'applied')
  }
}
