import type { Session } from '../../session.ts'
import type { BundledCommand } from '../history/bundled-command.ts'
import { type OwnWindow, ownOutlook, reportedWindows } from './own-windows.ts'
import type { MachineSplit, PlanState } from './plan-rows.ts'

/** Each run starts Node, so an open pane makes few. */
const RUN_EVERY_MS = 15_000

/** What the usage pane shows of a plan. Only the command sees the machine's other sessions. */
export class PlanView {
  state: PlanState = { outlooks: [], machine: '', session: '', now: 0 }
  private nextRunAt = 0
  private splitUpTo = 0

  constructor(
    private readonly session: Session,
    private readonly command: BundledCommand,
    readonly windows: OwnWindow[] = [],
  ) {}

  async read(): Promise<void> {
    const { host, meter } = this.session
    const [{ rateLimits }, session] = await Promise.all([host.usage(), host.sessionId(), meter.recorded()])
    const now = host.now()
    const outlooks = reportedWindows(this.windows, rateLimits, now).map((window) => ownOutlook(window, session, now))
    this.state = { ...this.state, outlooks, session, now }
  }

  /** Runs the command if this session has had a reading since its last run. Answers whether it did. */
  async splitMachine(): Promise<boolean> {
    const { host, options } = this.session
    const readAt = Math.max(0, ...this.windows.map((window) => window.readAt))
    if (options.history === false || readAt <= this.splitUpTo || host.now() < this.nextRunAt) return false
    this.splitUpTo = readAt
    this.nextRunAt = Infinity
    const machine = splitIn(await this.command.run(['limits', '--json'], 0))
    this.state = { ...this.state, machine }
    this.nextRunAt = host.now() + RUN_EVERY_MS
    return true
  }
}

/** A warning can come before the JSON, and an error in place of it. */
function splitIn(output: string): MachineSplit {
  try {
    return JSON.parse(output.slice(output.search(/^\{$/m))).windows
  } catch {
    return output.split('\n', 1).join()
  }
}
