import type { AgentInfo, SessionUsage } from 'claude-code'

export type MeterHost = {
  now(): number
  usage(): Promise<SessionUsage>
  agents(): Promise<readonly AgentInfo[]>
}

/** The host's own figures at one moment. */
export type Reading = {
  /** As they stood when asked for. */
  usage: SessionUsage
  agents: readonly AgentInfo[]
  /** The session's total at the moment of `agents`; absent if it would not hold still. */
  totalUsd: number | undefined
  /** Whether the money was read again later, when it may hold requests that had not begun. */
  isLate: boolean
}

const ATTEMPTS = 4

export async function takeReading(host: MeterHost, hasAgents: boolean): Promise<Reading> {
  if (!hasAgents) {
    const usage = await host.usage()
    return { usage, agents: [], totalUsd: usage.cost?.usd, isLate: false }
  }
  let usage: SessionUsage | undefined
  for (let attempt = 1; ; attempt++) {
    // The total and the agents' parts of it come from two calls, and a response can land between them.
    const [before, agents, after] = await Promise.all([host.usage(), host.agents(), host.usage()])
    usage ??= before
    const isStill = before.cost?.usd === after.cost?.usd
    if (isStill || attempt === ATTEMPTS) {
      return { usage, agents, totalUsd: isStill ? after.cost?.usd : undefined, isLate: attempt > 1 }
    }
  }
}
