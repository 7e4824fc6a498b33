import type { SessionUsage } from 'claude-code'
import {
  detectRebuild,
  type Evidence,
  type Prefix,
  prefixAfter,
  type Rebuild,
  TTL_MS,
} from '../../core/cache/rebuild.ts'
import { MAIN, promptTokens, type Request } from '../../core/request.ts'
import { RecentMap } from '../recent-map.ts'
import { MAX_LOOPS } from './ledger.ts'

/** The host examines a request only when it read less than this share of the prompt before it. */
const HOST_MISS_RATIO = 0.95

/** What the classic SessionStart hook says of a resumed conversation. */
export type Resumed = { idleMs: number; isExpired: boolean }

type Loop = { prefix: Prefix; spawned?: Prefix | undefined }

/** Remembers what each loop has in the prompt cache, and spots where it was lost. */
export class Loops {
  private readonly loops = new RecentMap<string, Loop>(MAX_LOOPS)
  private lastMissCauses = ''
  private lastPrompt: number | undefined
  private resumed: Resumed | undefined

  prefixOf(agentId: string): Prefix | undefined {
    return this.loops.get(agentId)?.prefix
  }

  noteResume(resumed: Resumed): void {
    this.resumed = resumed
    const main = this.loops.get(MAIN)
    if (main?.prefix.since === 'resume') this.age(main.prefix)
  }

  /** The main conversation as the host has it after a start, a reload, `/clear`, `/resume` or `/rewind`. */
  load({ context, promptCache }: SessionUsage, now: number, isRewind: boolean): void {
    const before = isRewind ? this.prefixOf(MAIN) : undefined
    this.lastMissCauses = String(promptCache?.lastMissCauses ?? '')
    this.lastPrompt = undefined
    this.loops.delete(MAIN)
    if (context.tokens === undefined) return
    const ttlMs = TTL_MS[promptCache?.ttl ?? '5m']
    const at = promptCache?.expiresAt === undefined ? now : promptCache.expiresAt - ttlMs
    const tokens = isRewind ? context.tokens : (promptCache?.recacheTokens ?? context.tokens)
    const prefix: Prefix = { at, ttlMs, since: promptCache || isRewind ? undefined : 'resume', ...before, tokens }
    if (!isRewind) this.lastPrompt = promptCache?.recacheTokens
    if (!isRewind && prefix.since) this.age(prefix)
    this.loops.set(MAIN, { prefix })
  }

  compacted(agentId: string): void {
    const loop = this.loops.get(agentId)
    if (loop) loop.prefix = { ...loop.prefix, since: 'compaction' }
  }

  /** `forkOf` is the parent of a loop that starts from its parent's conversation. */
  step(
    request: Request,
    usage: SessionUsage | undefined,
    { forkOf, spawns }: { forkOf: string | undefined; spawns: boolean },
  ): { rebuild: Rebuild | undefined; prefix: Prefix } {
    const loop = this.loops.get(request.agentId)
    const previous = loop?.prefix ?? (forkOf === undefined ? undefined : this.inherited(forkOf, request.at))
    const evidence = request.agentId === MAIN ? this.hostEvidence(request, usage) : {}
    const prefix = prefixAfter(previous, request, evidence)
    // The host's figure includes the uncached end of the prompt, which the next request cannot lose.
    if (prefix.tokens !== undefined && request.serverTools.length > 0) prefix.tokens -= request.tokens.input
    this.loops.set(request.agentId, { prefix, spawned: spawns ? prefix : loop?.spawned })
    return { rebuild: detectRebuild(previous, request, evidence), prefix }
  }

  /** The parent may have moved on since, so it is the step that called for the fork that counts. */
  private inherited(parentId: string, at: number): Prefix | undefined {
    const parent = this.loops.get(parentId)
    return [parent?.spawned, parent?.prefix].find((prefix) => prefix && prefix.at <= at)
  }

  private age(prefix: Prefix): void {
    if (!this.resumed) return
    const { idleMs, isExpired } = this.resumed
    prefix.at -= idleMs
    // The host does not say which lifetime it went by, but having outlived the short one tells.
    prefix.ttlMs = isExpired ? 0 : idleMs > TTL_MS['5m'] ? TTL_MS['1h'] : TTL_MS['5m']
    this.resumed = undefined
  }

  /** `lastMissCauses` stays set, so it speaks of this request only if it changed or the host's own rule saw a miss. */
  private hostEvidence({ tokens, serverTools }: Request, usage: SessionUsage | undefined): Evidence {
    const { lastMissCauses, recacheTokens } = usage?.promptCache ?? {}
    const causes = String(lastMissCauses ?? '')
    const isMiss = tokens.cacheRead < HOST_MISS_RATIO * Math.min(this.lastPrompt ?? 0, promptTokens(tokens))
    const isFresh = causes !== this.lastMissCauses || (isMiss && serverTools.length === 0)
    this.lastMissCauses = causes
    this.lastPrompt = recacheTokens
    // Behind a gateway that drops the passes from the usage, the host's figure is their sum too.
    const isOnePass = recacheTokens !== undefined && recacheTokens < promptTokens(tokens)
    return { reported: isFresh ? lastMissCauses : undefined, finalPrefix: isOnePass ? recacheTokens : undefined }
  }
}
