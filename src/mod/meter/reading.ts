import type { AgentInfo, SessionUsage } from 'claude-code'
import type { Clock } from '../../export/ports.ts'

export type MeterHost = Clock & {
  usage(): Promise<SessionUsage>
  agents(): Promise<readonly AgentInfo[]>
  sessionId(): Promise<string>
  /** The end of a subagent's transcript. */
  transcriptTail(agentId: string): Promise<string>
}

/** Claude Code's own figures at one moment. */
export type Reading = { at: number; usage: SessionUsage; agents: readonly AgentInfo[] }

/** The agents are asked for first, so that the session's total holds at least their parts of it. */
export async function takeReading(host: MeterHost, hasAgents: boolean): Promise<Reading> {
  const [agents, usage] = await Promise.all([hasAgents ? host.agents() : [], host.usage()])
  return { at: host.now(), usage, agents }
}
