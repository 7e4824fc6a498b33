import type { TurnStepInput } from 'claude-code'
import { type LeadUp, NO_LEAD_UP, withPrompt, withToolCall } from '../../core/cache/lead-up.ts'
import type { Prefix } from '../../core/cache/rebuild.ts'
import { DUST_USD } from '../../core/price/price-book.ts'
import { type Compaction, MAIN, type Request } from '../../core/request.ts'
import type { ToolName } from '../../core/tool-call.ts'
import { within } from '../../export/ports.ts'
import { MAX_LOOPS, RecentMap } from '../recent-map.ts'
import { Agents } from './agents.ts'
import type { ApiEvent } from './api-event.ts'
import { CacheWatcher, type Resumed } from './cache-watcher.ts'
import type { Entry } from './entry.ts'
import { Ledger, type LedgerPosition } from './ledger.ts'
import { canBelong, eventsOf, hasSameUsage, isLastOf } from './pairing.ts'
import { type MeterHost, type Reading, takeReading } from './reading.ts'
import { type PriceSetup, Recorder } from './recorder.ts'
import { savedPrefix } from './saved-prefix.ts'
import { closeStep, type OpenStep, type Step, type StepEnd } from './step.ts'

/** How long a record waits for its event, which is usually there already. No request waits meanwhile. */
const EVENT_WAIT_MS = { sure: 1000, possible: 250 }
const DISK_WAIT_MS = 1000
/** How many records are remembered in case their other half still comes. */
const MAX_UNPAIRED = 50
const KEPT_UNPAIRED = 3

/** What the meter has been told and has not yet recorded. It is plain data, so that a hot reload can hand it on. */
export type Observation = ApiEvent | Step

/** Events and steps that were recorded without their other half. */
type Unpaired = { events: ApiEvent[]; steps: Array<{ step: Step; request: Request }> }

export type MeterState = {
  unrecorded: Observation[]
  unpaired: Unpaired
  position: LedgerPosition | undefined
  hasEvents: boolean | undefined
}

export type MeterSetup = PriceSetup & {
  /** Whether the settings show that Claude Code will keep its events from this mod. */
  isWithheld: boolean
}

export type MeterListener = {
  entry(entry: Entry): void
  /** The session that was loaded has had requests before. Its next records wait for the answer. */
  resumed(session: string): Promise<void>
  observed(observation: Observation): void
  fault(error: unknown): void
}

function remember<T>(latest: T[], item: T): void {
  if (latest.push(item) > MAX_UNPAIRED) latest.shift()
}

/**
 * Decides when each request is recorded, and from what. No method waits: each takes its reading of Claude Code's
 * figures at once, and the records follow in order.
 */
export class Meter {
  readonly agents = new Agents()
  /** Whether Claude Code's events reach this mod. Undefined until that shows. */
  hasEvents: boolean | undefined
  private readonly ledger = new Ledger()
  private readonly cache = new CacheWatcher()
  private readonly open = new Set<OpenStep>()
  private readonly unrecorded = new Set<Observation>()
  private readonly leadUps = new RecentMap<string, LeadUp>(MAX_LOOPS)
  private unpaired: Unpaired = { events: [], steps: [] }
  private stepsBegun = 0
  private onEvent = (): void => {}
  private queue: Promise<Recorder>

  constructor(
    private readonly host: MeterHost,
    readonly setup: Promise<MeterSetup>,
    private readonly listener: MeterListener,
  ) {
    this.queue = setup.then(({ isWithheld, ...prices }) => {
      if (isWithheld) this.hasEvents ??= false
      return new Recorder(prices, { ledger: this.ledger, agents: this.agents, cache: this.cache }, listener.entry)
    })
  }

  /** Resolves once everything so far has been recorded. */
  recorded(): Promise<unknown> {
    return this.queue
  }

  get state(): MeterState {
    const { hasEvents, ledger, unpaired } = this
    // A half that comes late comes soon, and a small state is quick to keep.
    const latest = { events: unpaired.events.slice(-KEPT_UNPAIRED), steps: unpaired.steps.slice(-KEPT_UNPAIRED) }
    return { unrecorded: [...this.unrecorded], unpaired: latest, position: ledger.position, hasEvents }
  }

  /** Goes on from where the copy before a hot reload was. `setup` must not resolve before this. */
  inherit({ unrecorded, unpaired, position, hasEvents }: MeterState): void {
    this.unpaired = { events: [...unpaired.events], steps: [...unpaired.steps] }
    this.ledger.position = position
    this.hasEvents ??= hasEvents
    for (const observation of unrecorded) void this.take(observation)
  }

  get mainPrefix(): Prefix | undefined {
    return this.cache.prefixOf(MAIN)
  }

  hasOpenStepFor(event: ApiEvent): boolean {
    return [...this.open].some((step) => canBelong(event, step))
  }

  /** The conversation was swapped. Except in a rewind, the ledger was swapped with it. */
  loaded(isRewind: boolean): void {
    const news = Promise.all([this.read(true), this.host.sessionId().catch(this.listener.fault)])
    this.enqueue(async (recorder) => {
      const [reading, session] = await news
      recorder.session = session ?? recorder.session
      if (!reading) return
      recorder.follow(reading, !isRewind)
      this.cache.load(reading.usage, this.host.now(), isRewind)
      // Straight after a compaction, Claude Code knows no size for the conversation.
      const isResumed = !isRewind && (this.mainPrefix || reading.usage.cost?.usd)
      if (isResumed) await within(this.host, DISK_WAIT_MS, this.listener.resumed(recorder.session))
    })
  }

  resumed(resumed: Resumed): void {
    this.enqueue(() => this.cache.noteResume(resumed))
  }

  /** A subagent from an earlier process goes on. Only its transcript says what it had in the cache. */
  agentResumed(agentId: string): void {
    if (this.cache.prefixOf(agentId)) return
    const now = this.host.now()
    const tail = within(this.host, DISK_WAIT_MS, this.host.transcriptTail(agentId)).catch(this.listener.fault)
    this.enqueue(async (recorder) => {
      const prefix = savedPrefix((await tail) ?? '', recorder.loopOf(agentId), now)
      if (prefix) this.cache.restore(agentId, { ...prefix, since: 'resume' })
    })
  }

  toolCalled(agentId: string, name: ToolName): void {
    this.leadUps.set(agentId, withToolCall(this.leadUps.get(agentId) ?? NO_LEAD_UP, name))
  }

  beginStep({ agentId = MAIN, turnId, index, model, effort, messageCount }: TurnStepInput): OpenStep {
    const since = this.leadUps.get(agentId) ?? NO_LEAD_UP
    const leadUp = index === 0 ? withPrompt(since) : since
    const step = { agentId, at: this.host.now(), turnId, messageCount, sent: { model, effort }, leadUp }
    this.leadUps.delete(agentId)
    for (const other of this.open) if (other.agentId === agentId) other.supersededAt ??= step.at
    if (agentId !== MAIN && this.agents.spawnedAs(agentId) === undefined) {
      this.host.agents().then((listed) => this.agents.listed(listed), this.listener.fault)
    }
    this.stepsBegun++
    this.open.add(step)
    return step
  }

  /** A summary has replaced the loop's conversation. */
  compacted(compaction: Compaction, agentId = MAIN): void {
    this.enqueue(() => this.cache.compacted(agentId, compaction))
  }

  /** Resolves once Claude Code's figures have been read. A foreground subagent leaves them as its last step returns. */
  async endStep(open: OpenStep, end: StepEnd): Promise<unknown> {
    return this.open.delete(open) && !end.isUnsent && this.observe(closeStep(open, end, this.host.now()))
  }

  /** The process is ending. Claude Code tells nothing more of a request in flight than that it was sent. */
  interruptAll(): void {
    for (const open of this.open) void this.endStep(open, { isAborted: true })
  }

  observe(observation: Observation): Promise<unknown> {
    this.listener.observed(observation)
    return this.take(observation)
  }

  /** Takes in what this copy of the mod has observed, or what the one before a hot reload did. */
  async take(observation: Observation): Promise<unknown> {
    this.unrecorded.add(observation)
    this.agents.hasAny ||= (observation.agentId ?? MAIN) !== MAIN
    if (observation.kind === 'event') return this.takeEvent(observation)
    const reading = this.read()
    this.enqueue((recorder) => this.recordStep(recorder, observation), reading)
    return reading
  }

  /** Records the events that no step has claimed, and whatever else the ledger has gained. */
  checkpoint(): void {
    const begun = this.open.size === 0 ? this.stepsBegun : undefined
    const reading = this.read()
    // A request that is under way may be in the ledger before anything tells us of it.
    const isIdle = reading.then(() => begun === this.stepsBegun)
    this.enqueue(async (recorder) => {
      for (const event of this.waitingEvents()) if (!this.isAwaited(event)) this.recordAlone(recorder, event)
      if (this.hasEvents) await this.sweepPastEvents(recorder)
      else if (await isIdle) for (const agentId of [...this.ledger.listedIds, MAIN]) this.sweep(recorder, agentId)
    }, reading)
  }

  private read(withAgents = this.agents.hasAny): Promise<Reading | undefined> {
    return takeReading(this.host, withAgents).catch((error) => void this.listener.fault(error))
  }

  /** Runs `work` once all that came before is done, and the ledger stands at `reading`. */
  private enqueue(work: (recorder: Recorder) => unknown, reading?: Promise<Reading | undefined>): void {
    this.queue = Promise.all([this.queue, reading]).then(async ([recorder, figures]) => {
      try {
        if (figures) recorder.follow(figures)
        await work(recorder)
      } catch (error) {
        this.listener.fault(error)
      }
      return recorder
    })
  }

  private takeEvent(event: ApiEvent): void {
    this.hasEvents = true
    // By its turn, any step that was about to be recorded without it has been.
    this.enqueue((recorder) => this.correct(recorder, event))
    if (event.source !== 'step') this.enqueue((recorder) => this.recordAlone(recorder, event), this.read())
    this.onEvent()
  }

  private correct(recorder: Recorder, event: ApiEvent): void {
    const { steps } = this.unpaired
    const early = steps.find(({ step }) => isLastOf(event, step))
    if (!early || !this.unrecorded.delete(event)) return
    steps.splice(steps.indexOf(early), 1)
    recorder.correction(event, early.request)
  }

  private waitingEvents(): ApiEvent[] {
    return [...this.unrecorded].filter((observation) => observation.kind === 'event')
  }

  private isAwaited(event: ApiEvent): boolean {
    const isEnded = [...this.unrecorded].some((other) => other.kind === 'step' && canBelong(event, other))
    return isEnded || this.hasOpenStepFor(event)
  }

  /** Waits until `isDone`, which an event can bring about, for no longer than `ms`. */
  private async until(isDone: () => boolean, ms: number): Promise<void> {
    if (ms === 0 || isDone()) return
    const done = new Promise<void>((resolve) => {
      this.onEvent = () => isDone() && resolve()
    })
    await within(this.host, ms, done)
    this.onEvent = () => {}
  }

  private waitFor(step: Step): number {
    if (this.hasEvents === false || (!step.tokens && step.firstChunkAt === undefined)) return 0
    return this.hasEvents && step.isWhole ? EVENT_WAIT_MS.sure : EVENT_WAIT_MS.possible
  }

  private async recordStep(recorder: Recorder, step: Step): Promise<void> {
    // Its event may have had a source that is no step's, or have been given up on during a hot reload.
    const counted = (): ApiEvent | undefined =>
      [...this.unpaired.events, ...this.waitingEvents().filter(({ source }) => source === 'other')].find(
        (event) =>
          (event.source === 'other' ? step.agentId !== MAIN : canBelong(event, step)) && hasSameUsage(event, step),
      )
    await this.until(() => eventsOf(step, this.waitingEvents()).last !== undefined, this.waitFor(step))
    const { attempts, last } = eventsOf(step, this.waitingEvents())
    for (const observation of [step, ...attempts, ...(last ? [last] : [])]) this.unrecorded.delete(observation)
    for (const event of attempts) recorder.event(event, step)
    if (last) return recorder.event(last, step, true)
    if (counted()) return
    // Older versions have no event for a response that was cut short, so only a whole one shows that they are withheld.
    if (step.isWhole && step.tokens) this.hasEvents = false
    const request = recorder.step(step)
    remember(this.unpaired.steps, { step, request })
    const isAlone = step.agentId !== MAIN && this.ledger.listedIds.includes(step.agentId)
    if (!this.hasEvents && (isAlone || request.serverTools.includes('advisor')))
      this.sweep(recorder, step.agentId, request)
  }

  private recordAlone(recorder: Recorder, event: ApiEvent): void {
    if (!this.unrecorded.delete(event)) return
    remember(this.unpaired.events, event)
    recorder.event(event)
  }

  /** Without events: a loop's part of the remainder, which is all that shows of its retries and side queries. */
  private sweep(recorder: Recorder, agentId: string, after?: Request): void {
    const usd = this.ledger.remainderOf(agentId) ?? 0
    if (usd > 0) recorder.remainder(agentId, usd, this.host.now(), { hasTokens: agentId !== MAIN, after })
  }

  /** With events, a remainder is rare, and is most often one of them on its way. */
  private async sweepPastEvents(recorder: Recorder): Promise<void> {
    const left = (): number =>
      this.waitingEvents().reduce((usd, event) => usd - event.usd, this.ledger.remainderUsd ?? 0)
    await this.until(() => left() <= DUST_USD, EVENT_WAIT_MS.possible)
    if (left() > DUST_USD) recorder.remainder(MAIN, left(), this.host.now())
  }
}
