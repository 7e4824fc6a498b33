import type { CommandRunResult, RenderElement, TurnCompleteInput, TurnStartInput } from 'claude-code'
import { outlookOf, tightest } from '../../core/plan/forecast.ts'
import { isRegional } from '../../core/price/surcharges.ts'
import { MAIN } from '../../core/request.ts'
import { within } from '../../export/ports.ts'
import type { StatusRow } from '../../export/status.ts'
import type { Entry } from '../meter/entry.ts'
import type { Session } from '../session.ts'
import { bandSpans, bandTickMs, countdown, drawBandRow, type Gauges } from './band.ts'
import { type Limits, limitsOf } from './context-limits.ts'
import { type ContextTrail, followContext } from './context-trail.ts'
import { drawFrame, FRAME_COLUMNS } from './frame.ts'
import { adviceRows } from './history/advice-rows.ts'
import { BundledCommand } from './history/bundled-command.ts'
import { HistoryPane } from './history/history-pane.ts'
import type { KeptViews, ViewHost } from './host.ts'
import { Lines } from './lines.ts'
import { followPlan, type OwnWindow, reportedWindows } from './plan/own-windows.ts'
import { PlanView } from './plan/plan-view.ts'
import type { Edit } from './replay/edit-log.ts'
import { Replay } from './replay/replay.ts'
import { drawRow, type Kit, type Row, rowText } from './rows.ts'
import { Timers } from './timers.ts'
import { usageRows } from './usage/pane.ts'
import { countEntry, countToolCall, emptySummary, type UsageSummary } from './usage/summary.ts'

/** The shape of what is kept over a hot reload, which may bring another version of the mod. */
const FORMAT = 2
/** A burst of requests makes one redraw. */
const REDRAW_MS = 250
const STATUS_MS = 5000
/** Older versions never say that the band has let go of the keyboard, and it keeps it for another mod's button. */
const BLUR_WAIT_MS = 500
/** A wider table is hard to read across. */
const MAX_COLUMNS = 88
/** In a narrower terminal a pane does not go beside the conversation, but into a few rows above the prompt. */
const DOCK_COLUMNS = 110

type BandSite = { surface: string; props: { bodyColumns: number; isFocused?: boolean } }

function restored<T>(kept: unknown): Partial<T> {
  return (kept as { format?: number } | undefined)?.format === FORMAT ? (kept as T) : {}
}

/** Feeds the lines, the band and the panes from a session. Where nobody watches, it only keeps the totals. */
export class Views {
  /** Whether a person sees the session: in a terminal, or from an app that has attached to a headless one. */
  isWatched: boolean
  replay: Replay
  readonly history: HistoryPane
  private readonly bundled: BundledCommand
  private readonly plan: PlanView
  /** Undefined until the usage pane has asked, which it does each time that it is opened. */
  private advice: Row[] | undefined
  private totals: UsageSummary
  private trail: ContextTrail
  private readonly lines: Lines
  private readonly timers: Timers
  private isInTurn = false
  private hasNewEdits = false
  private hasSwitchedModel = false
  private onBandBlur: (() => void) | undefined
  private status: readonly StatusRow[] = []
  private limit: { window: number; limits: Promise<Limits | undefined> } | undefined

  constructor(
    readonly session: Session,
    private readonly host: ViewHost,
    kept: KeptViews,
  ) {
    this.isWatched = session.host.isInteractive
    const { totals, trail, windows } = restored<{ totals: UsageSummary; trail: ContextTrail; windows: OwnWindow[] }>(
      kept.usage,
    )
    this.totals = totals ?? this.freshTotals()
    this.trail = trail ?? { sizes: [] }
    this.replay = this.newReplay(restored<{ edits: Edit[] }>(kept.edits).edits)
    this.bundled = new BundledCommand(session, host)
    this.history = new HistoryPane(session, host, this.bundled)
    this.plan = new PlanView(session, this.bundled, windows)
    this.lines = new Lines(session.options, session.host.say)
    this.timers = new Timers(session)
    session.listeners.push({
      entry: (entry) => this.entry(entry),
      toolCall: (call) => {
        countToolCall(this.totals, call)
        this.changed()
      },
    })
  }

  beginTurn({ agentId = MAIN, turnId, text }: TurnStartInput): void {
    if (agentId === MAIN) {
      this.isInTurn = true
      this.replay.beginTurn(turnId, text)
      // An app can move the session to another folder between turns, with no event.
      this.session.foreign.names().catch(this.session.fault)
    }
    void this.afterRecording(() => this.lines.beginTurn(agentId))
  }

  /** A hot reload may follow the main turn at once, so this resolves when all is kept. */
  endTurn({ agentId = MAIN, reason }: TurnCompleteInput): Promise<unknown> {
    return this.afterRecording(async () => {
      this.lines.endTurn(agentId, reason)
      if (agentId !== MAIN) return
      this.isInTurn = false
      this.limit = undefined
      await this.replay.recorded()
      await this.refresh()
    })
  }

  /** The conversation was swapped. A rewind takes back neither what was spent nor what was edited. */
  loaded(isRewind: boolean): void {
    void this.afterRecording(() => {
      this.trail = { sizes: [] }
      if (!isRewind) {
        this.totals = this.freshTotals()
        this.replay = this.newReplay()
        this.hasNewEdits = true
      }
      this.reconfigured()
    })
  }

  modelSwitched(): void {
    this.hasSwitchedModel = true
    this.reconfigured()
  }

  /** The window or the auto-compaction threshold may have changed. */
  reconfigured(): void {
    this.limit = undefined
    this.changed()
  }

  async changeSettings<T>(change: () => Promise<T>): Promise<T> {
    await this.session.foreign.names().catch(this.session.fault)
    return change().finally(() => this.reconfigured())
  }

  /** `/turnmeter`. Answers what to print, if it opens no pane. */
  async command(args: string, columns: number): Promise<string | undefined> {
    const word = args.trim().toLowerCase()
    if (word === 'adopt') return this.session.exporting.adopt()
    if (word !== '' && word !== 'status') return this.history.open(args.trim(), this.isWatched)
    await this.readStatus()
    if (word === '') this.advice = undefined
    if (word === '' && this.isWatched && (await this.host.open('usage', columns < DOCK_COLUMNS))) return undefined
    if (word) return this.status.map((row) => row.join(': ')).join('\n')
    return usageRows(this.totals, this.status, MAX_COLUMNS, this.plan.state).map(rowText).join('\n')
  }

  /** A command that answers in text leaves its name in the model's context, and a logged line leaves nothing. */
  answer(text: string | undefined): CommandRunResult {
    const { isInteractive, say } = this.session.host
    if (text === undefined) return {}
    if (!isInteractive) return { text, isTextDisplayOnly: true }
    for (const line of text.split('\n')) say(line)
    return {}
  }

  async drawBand(kit: Kit, { surface, props }: BandSite): Promise<RenderElement | undefined> {
    const isTerminal = surface === 'terminal'
    if (isTerminal && props.isFocused === false) this.onBandBlur?.()
    const { band, replayHint } = this.session.options
    const gauges = band === false ? undefined : await this.gauges()
    const tickMs = gauges && bandTickMs(gauges)
    this.timers.cancel('countdown')
    if (tickMs) this.timers.once('countdown', tickMs, () => this.host.redraw('band'))
    const offersReplay = isTerminal && replayHint !== false && !this.isInTurn
    const spans = bandSpans(gauges, offersReplay ? this.replay.offered : 0, props.bodyColumns)
    return spans.length > 0 ? drawBandRow(kit, spans, () => this.replayFromBand()) : undefined
  }

  drawUsage(kit: Kit, columns: number): RenderElement {
    // Each drawing asks for the next, so this timer is pending only while the pane is open.
    this.timers.once('status', this.status.length > 0 ? STATUS_MS : 0, async () => {
      await this.readStatus()
      await this.host.redraw('usage')
    })
    this.timers.once('split', 0, async () => (await this.plan.splitMachine()) && this.host.redraw('usage'))
    if (!this.advice && this.session.options.history !== false) {
      this.advice = []
      this.timers.once('advice', 0, async () => {
        this.advice = await adviceRows(this.bundled)
        await this.host.redraw('usage')
      })
    }
    const room = Math.min(MAX_COLUMNS, columns - FRAME_COLUMNS)
    const rows = usageRows(this.totals, this.status, room, this.plan.state, this.advice)
    const children = rows.map((row) => drawRow(kit, row))
    return drawFrame(kit, children, () => this.host.close('usage'))
  }

  /** A pane gets no keyboard while the band has it. The band lets go when its last button leaves the screen. */
  private replayFromBand(): Promise<unknown> {
    const blurred = new Promise<void>((resolve) => (this.onBandBlur = resolve))
    return this.replay.open('', within(this.session.host, BLUR_WAIT_MS, blurred))
  }

  private async readStatus(): Promise<void> {
    const [status, advice] = await Promise.all([this.session.status(), this.bundled.shellAdvice(), this.plan.read()])
    this.status = [
      ...status,
      ['History', '/turnmeter today, 7d, session, limits, advise, or --help for more'],
      ['Shell', advice],
    ]
  }

  private entry(entry: Entry): void {
    countEntry(this.totals, entry)
    followPlan(this.plan.windows, entry)
    if (!this.isWatched) return
    if (entry.loop.agentId === MAIN && entry.prefix) {
      // The host may settle on another threshold as it sends a turn's first request.
      if (entry.turnId !== this.trail.turnId) this.limit = undefined
      this.hasSwitchedModel = false
      followContext(this.trail, entry)
    }
    this.changed()
    this.lines.entry(entry)
  }

  private changed(): void {
    if (this.isWatched) this.timers.once('refresh', REDRAW_MS, () => this.refresh())
  }

  private refresh(): Promise<unknown> {
    const { host, totals, trail, isInTurn, hasNewEdits } = this
    this.hasNewEdits &&= isInTurn
    return Promise.all([
      host.redraw('band'),
      this.timers.has('status') && this.plan.read().then(() => host.redraw('usage')),
      (hasNewEdits || !isInTurn) && host.redraw('replay'),
      !isInTurn && host.keep('usage', { format: FORMAT, totals, trail, windows: this.plan.windows }),
      !isInTurn && hasNewEdits && host.keep('edits', { format: FORMAT, edits: this.replay.log.edits }),
    ])
  }

  private async gauges(): Promise<Gauges> {
    const { host, meter, fault } = this.session
    const [{ context, rateLimits }, { book, vertex }, model] = await Promise.all([
      host.usage(),
      meter.setup,
      this.host.model(),
      meter.recorded(),
    ])
    const { window } = context
    if (this.limit?.window !== window) {
      const asked = Promise.all([this.host.breakdown(), this.host.compactPercent()])
      this.limit = { window, limits: asked.then(([usage, percent]) => limitsOf(usage.context, percent), fault) }
    }
    const limits = (await this.limit.limits) ?? limitsOf(context)
    const { mainPrefix } = meter
    const isCompacted = mainPrefix?.since === 'compaction'
    const chosen = {
      model,
      isNew: this.hasSwitchedModel,
      isRegional: isRegional({ modelId: model, askedModelId: model }, vertex),
    }
    const now = host.now()
    const outlooks = reportedWindows(this.plan.windows, rateLimits, now).map((window) => outlookOf(window, now))
    const { all, earlierUsd } = this.totals
    return {
      tokens: isCompacted ? undefined : ((mainPrefix && this.trail.sizes.at(-1)) ?? context.tokens),
      ...limits,
      isUnsettled: limits.isDefault && (this.trail.turnId === undefined || this.hasSwitchedModel),
      isCompacted,
      trail: this.trail,
      cache: countdown(mainPrefix, chosen, book, now),
      plan: tightest(outlooks, now),
      cost: { ...all, usd: all.usd + earlierUsd, priced: all.priced + Math.sign(earlierUsd) },
      now,
    }
  }

  /** Entries arrive a moment after their requests end, so whatever sorts them has to queue behind them. */
  private afterRecording(work: () => unknown): Promise<unknown> {
    return this.session.meter.recorded().then(work).catch(this.session.fault)
  }

  private freshTotals(): UsageSummary {
    const totals = emptySummary()
    this.session.host.usage().then(({ cost }) => (totals.earlierUsd = cost?.usd ?? 0), this.session.fault)
    return totals
  }

  private newReplay(edits?: Edit[]): Replay {
    const changed = (): void => {
      this.hasNewEdits = true
      this.changed()
    }
    return new Replay(this.session, this.host, changed, edits)
  }
}
