// The live what-if of a session's loops. Their state outlasts a hot reload, and the process, for a resumed session.
import { hash } from '../core/hash.ts'
import type { PriceBook, PricedRequest } from '../core/price/price-book.ts'
import { MAIN } from '../core/request.ts'
import { type LoopState, newLoopState, type WhatIf, whatIfsOf } from '../core/what-if/team-replay.ts'
import { isMissing } from '../export/ports.ts'
import type { Host } from './host.ts'
import { MAX_LOOPS, RecentMap } from './recent-map.ts'

/** A session's main loop and its latest subagents. */
export type SavedLoops = { session: string; loops: Array<[agentId: string, state: LoopState]> }

/** More subagents than this seldom run at once, and a small state is quick to keep. */
const SAVED_SUBAGENTS = 20
/** Sessions share this many files, so that nothing ever has to be cleaned up. */
const FILES = 2048

export class WhatIfs {
  private session = ''
  private readonly loops = new RecentMap<string, LoopState>(MAX_LOOPS)
  private isUnsaved = false

  constructor(private readonly host: Host) {}

  get state(): SavedLoops {
    const loops = [...this.loops]
    return {
      session: this.session,
      loops: loops.filter(([agentId], index) => agentId === MAIN || index >= loops.length - SAVED_SUBAGENTS),
    }
  }

  inherit({ session, loops }: SavedLoops): void {
    this.session = session
    this.loops.clear()
    for (const [agentId, state] of loops) this.loops.set(agentId, state)
    this.isUnsaved = loops.length > 0
  }

  of(request: PricedRequest, book: PriceBook): WhatIf[] {
    const { session, agentId } = request.loop
    if (session !== this.session) this.inherit({ session, loops: [] })
    const state = this.loops.get(agentId) ?? newLoopState()
    this.loops.set(agentId, state)
    this.isUnsaved = true
    return whatIfsOf(request, state, book)
  }

  /** Takes up where the session stood when its last process ended. */
  async resume(session: string): Promise<void> {
    try {
      const saved: SavedLoops = JSON.parse(await this.host.files.read(await this.pathOf(session)))
      if (saved.session === session && this.session !== session) this.inherit(saved)
    } catch (error) {
      if (!isMissing(error)) throw error
    }
  }

  async save(): Promise<void> {
    if (!this.isUnsaved) return
    this.isUnsaved = false
    const { state } = this
    await this.host.files.write(await this.pathOf(state.session), JSON.stringify(state))
  }

  private async pathOf(session: string): Promise<string> {
    return `${await this.host.dataFolder()}/what-if-v1/${hash(session) % FILES}.json`
  }
}
