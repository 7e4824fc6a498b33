import { METRICS, type Measurement } from '../../core/catalogue.ts'
import { hash } from '../../core/hash.ts'
import { MAIN } from '../../core/request.ts'
import { AutoMap } from '../auto-map.ts'
import type { Resource } from './senders.ts'

/** The stack's own default for the series that an installation may write to in a day, and again in the drill-down. */
export const USUAL_SERIES_LIMIT = 10_000
/**
 * Ids get only this share of the limit. All senders together have 100 times the limit, and many machines that backfill
 * on one day must leave room for each other's totals.
 */
const ID_SHARE = { sessions: 0.05, subagents: 0.1 }

/** Counts the series that the stack's collector will make of a day's backfills. */
export class SeriesBudget {
  private readonly team = new Set<number>()
  private readonly sessions = new Set<number>()
  private readonly subagents = new Set<number>()
  private readonly senders = new AutoMap((resource: Resource) => hash(JSON.stringify(resource)))

  constructor(private readonly limit: number) {}

  get hasRoomForSubagent(): boolean {
    return this.subagents.size < this.limit * ID_SHARE.subagents
  }

  get hasRoomForSession(): boolean {
    return this.sessions.size < this.limit * ID_SHARE.sessions
  }

  /** Counts all of the measurements' series, or none if they do not fit. */
  admit(resource: Resource, measurements: readonly Measurement[]): boolean {
    const sender = this.senders.of(resource)
    // The collector adds one series for each sender, with its versions.
    const [team, sessions, subagents] = [[sender], [] as number[], [] as number[]]
    for (const { metric, attributes } of measurements) {
      const values: Record<string, string | undefined> = attributes
      let series = hash(metric, sender)
      for (const name of METRICS[metric].attributes) if (name !== 'agent.id') series = hash(`${values[name]}`, series)
      team.push(series)
      if (metric === 'sessionCost') sessions.push(series)
      const agentId = values['agent.id'] ?? MAIN
      if (agentId !== MAIN) subagents.push(hash(agentId, series))
    }
    const fits = (all: Set<number>, more: number[]): boolean =>
      all.size + more.filter((series) => !all.has(series)).length <= this.limit
    if (!fits(this.team, team) || !fits(this.subagents, subagents)) return false
    for (const series of team) this.team.add(series)
    for (const series of sessions) this.sessions.add(series)
    for (const series of subagents) this.subagents.add(series)
    return true
  }
}
