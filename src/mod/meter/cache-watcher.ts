import type { SessionUsage } from 'claude-code'
import { type Evidence, followCache, type Prefix, TTL_MS } from '../../core/cache/rebuild.ts'
import { type Compaction, MAIN, type Request } from '../../core/request.ts'
import { promptTokens } from '../../core/tokens.ts'
import { MAX_LOOPS, RecentMap } from '../recent-map.ts'
import type { Step } from './step.ts'

/** Claude Code examines a request only when it read less than this share of the prompt before it. */
const HOST_MISS_RATIO = 0.95

/** What the classic SessionStart hook says of a resumed conversation. */
export type Resumed = { idleMs: number; isExpired: boolean }

/** What the meter knows of one step's request beyond its record. */
export type StepFacts = {
  step: Step | undefined
  usage: SessionUsage | undefined
  /** Absent where Claude Code's event is. */
  isMiss: boolean | undefined
  forkOf: string | undefined
}

/** `spawned` is the prefix as it was when the loop last started a subagent. `compaction` has come since its last step. */
type Cached = {
  prefix: Prefix
  spawned?: Prefix | undefined
  messageCount?: number | undefined
  compaction?: Compaction
}

/** Remembers what each loop has in the prompt cache, and gathers what Claude Code says of a loss. */
export class CacheWatcher {
  private readonly loops = new RecentMap<string, Cached>(MAX_LOOPS)
  private lastMissCauses = ''
  private lastPrompt: number | undefined
  private resumed: Resumed | undefined

  prefixOf(agentId: string): Prefix | undefined {
    return this.loops.get(agentId)?.prefix
  }

  restore(agentId: string, prefix: Prefix): void {
    if (!this.loops.has(agentId)) this.loops.set(agentId, { prefix })
  }

  noteResume(resumed: Resumed): void {
    this.resumed = resumed
    const main = this.loops.get(MAIN)
    if (main?.prefix.since === 'resume') this.age(main.prefix)
  }

  /** The main conversation as Claude Code has it after a start, a reload, `/clear`, `/resume` or `/rewind`. */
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

  compacted(agentId: string, compaction: Compaction): void {
    const loop = this.loops.get(agentId)
    if (loop) this.loops.set(agentId, { ...loop, prefix: { ...loop.prefix, since: 'compaction' }, compaction })
  }

  follow(request: Request, facts: StepFacts): Partial<ReturnType<typeof followCache> & Pick<Request, 'compaction'>> {
    if (request.source !== 'step' || promptTokens(request.tokens) === 0) return {}
    const { step, forkOf } = facts
    const { agentId } = request.loop
    const { messageCount = 0, compaction } = this.loops.get(agentId) ?? {}
    // Where events are withheld, so is word of a compaction, and only the shorter conversation shows it.
    if (facts.isMiss === undefined && step && step.messageCount < messageCount) {
      this.compacted(agentId, compaction ?? { isAuto: false, tokens: 0 })
    }
    const loop = this.loops.get(agentId)
    const previous = loop?.prefix ?? (forkOf === undefined ? undefined : this.inherited(forkOf, request.sentAt))
    const evidence = { ...(agentId === MAIN && this.hostEvidence(request, facts)), leadUp: step?.leadUp }
    const { prefix, rebuild } = followCache(previous, request, evidence)
    if (!prefix) return {}
    // Claude Code's figure includes the uncached end of the prompt, which the next request cannot lose.
    if (prefix.tokens !== undefined && request.serverTools.length > 0) prefix.tokens -= request.tokens.input
    const spawned = step?.startsSubagent ? prefix : loop?.spawned
    this.loops.set(agentId, { prefix, spawned, messageCount: step?.messageCount })
    return { prefix, rebuild, compaction: loop?.compaction }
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
    // Claude Code does not say which lifetime it went by, but having outlived the short one tells.
    prefix.ttlMs = isExpired ? 0 : idleMs > TTL_MS['5m'] ? TTL_MS['1h'] : TTL_MS['5m']
    this.resumed = undefined
  }

  /** `lastMissCauses` stays set, so it speaks of this request only if it changed or this request missed. */
  private hostEvidence({ tokens, serverTools }: Request, { usage, isMiss }: StepFacts): Evidence {
    const { lastMissCauses, recacheTokens } = usage?.promptCache ?? {}
    const causes = String(lastMissCauses ?? '')
    const readLittle = tokens.cacheRead < HOST_MISS_RATIO * Math.min(this.lastPrompt ?? 0, promptTokens(tokens))
    const isFresh = causes !== this.lastMissCauses || (isMiss ?? (readLittle && serverTools.length === 0))
    this.lastMissCauses = causes
    this.lastPrompt = recacheTokens
    // Behind a gateway that drops the passes from the usage, Claude Code's figure is their sum too.
    const isOnePass = recacheTokens !== undefined && recacheTokens < promptTokens(tokens)
    return { reported: isFresh ? lastMissCauses : undefined, finalPrefix: isOnePass ? recacheTokens : undefined }
  }
}
