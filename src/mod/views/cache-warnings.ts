import type { Prefix } from '../../core/cache/rebuild.ts'
import { compact, dollars, duration } from '../../core/format/numbers.ts'
import { MAIN } from '../../core/request.ts'
import { amountIn } from '../../core/tokens.ts'
import { MAX_LOOPS, RecentMap } from '../recent-map.ts'
import type { Session } from '../session.ts'
import { countdown } from './band.ts'

/** Time enough to come back and answer. */
const WARNING_MS = 60_000
/** Claude Code counts a lifetime from a little earlier or later than we do. */
const SURELY_COLD_MS = 2000

const SEND = 'Send it'
const KEEP = 'Keep it in the prompt'

type Lapse = { leftMs: number; usd: number; prefix: Prefix }

/** Speaks up before a dear cache is lost, and before a prompt pays for one that was. */
export class CacheWarnings {
  private readonly subagents = new RecentMap<string, Prefix>(MAX_LOOPS)
  private readonly warned = new WeakSet<Prefix>()
  private timer: { cancel(): void } | undefined
  private status = 'idle'
  private hasSwitchedModel = false

  constructor(private readonly session: Session) {
    session.listeners.push({
      entry: ({ loop, prefix }) => {
        if (!prefix) return
        if (loop.agentId === MAIN) this.hasSwitchedModel = false
        else this.subagents.set(loop.agentId, prefix)
        // A tool can ask for permission while its response is still streaming.
        if (this.status !== 'busy') this.follow().catch(session.fault)
      },
    })
  }

  ended(agentId: string): void {
    this.session.meter.recorded().then(() => this.subagents.delete(agentId), this.session.fault)
  }

  /** Claude Code has asked about the cache itself, and it is of no use to the new model. */
  modelSwitched(): void {
    this.hasSwitchedModel = true
  }

  /** `status` is `busy`, `waiting` for an answer in a dialog, or `idle` at the prompt. */
  async follow(status = this.status): Promise<void> {
    this.status = status
    const lapses = await this.lapses()
    this.timer?.cancel()
    const least = amountIn(this.session.options.expiryNotice)
    const [first] = lapses.filter(
      ({ leftMs, usd, prefix }) => least > 0 && leftMs > 0 && usd >= least && !this.warned.has(prefix),
    )
    if (!first || this.status === 'busy') return
    const { host, fault } = this.session
    if (first.leftMs > WARNING_MS) {
      this.timer = host.after(first.leftMs - WARNING_MS + 1, () => void this.follow().catch(fault))
      return
    }
    for (const { prefix } of lapses) this.warned.add(prefix)
    const what = this.status === 'waiting' ? 'is waiting for your answer' : 'is idle'
    const text = `Claude Code ${what}, and its cache expires in ${duration(first.leftMs)}. After that, going on costs ${dollars(first.usd)} more.`
    host.say(text)
    await host.notify(text)
  }

  /** Whether a prompt may be sent. Where Claude Code has a dialog of its own, after a resume or a switch of model, it may. */
  async confirm(ask: (question: string, choices: string[]) => Promise<string>): Promise<boolean> {
    const main = (await this.lapses()).find(({ prefix }) => prefix === this.session.meter.mainPrefix)
    if (!main || main.leftMs > -SURELY_COLD_MS || main.usd < amountIn(this.session.options.confirmColdSend)) return true
    const question =
      `The cache expired ${duration(-main.leftMs)} ago, so this prompt writes ${compact(main.prefix.tokens ?? 0)} tokens again, ` +
      `for ${dollars(main.usd)} more. For a new task, /clear first costs less. Send it?`
    return (await ask(question, [SEND, KEEP]).catch(() => KEEP)) === SEND
  }

  /** The caches that this process has filled and may use again, the first to expire first. */
  private async lapses(): Promise<Lapse[]> {
    const { meter, host } = this.session
    const [{ book }] = await Promise.all([meter.setup, meter.recorded()])
    const prefixes = [
      this.hasSwitchedModel ? undefined : meter.mainPrefix,
      ...(this.status === 'waiting' ? this.subagents.values() : []),
    ]
    const lapses = prefixes.flatMap((prefix): Lapse[] => {
      const cache =
        prefix?.request && countdown(prefix, { model: '', isNew: false, isRegional: false }, book, host.now())
      return prefix && cache?.lapseUsd ? [{ leftMs: cache.leftMs, usd: cache.lapseUsd, prefix }] : []
    })
    return lapses.sort((a, b) => a.leftMs - b.leftMs)
  }
}
