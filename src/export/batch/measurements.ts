import {
  ATTRIBUTES,
  type AttributeName,
  METRICS,
  type Measurement,
  type MetricKey,
  OVERFLOW,
} from '../../core/catalogue.ts'
import type { Entry, ToolEntry } from '../../core/entry.ts'
import { printable } from '../../core/format/text.ts'
import { MAIN, UNKNOWN } from '../../core/request.ts'

const MASK = 'custom'
const MAX_VALUE_LENGTH = 120
/** Subagent types that ship with Claude Code, which masking leaves as they are. */
const BUILT_IN_AGENTS = [
  MAIN,
  UNKNOWN,
  'general-purpose',
  'Explore',
  'Plan',
  'fork',
  'teammate',
  'statusline-setup',
  'claude-code-guide',
]

/** A value that is safe to store and show, whoever wrote it. */
export function attributeValue(text: string): string {
  return printable(Array.from(text).slice(0, MAX_VALUE_LENGTH).join('')).replace(/\p{Surrogate}/gu, '\ufffd')
}

type Values = Partial<Record<AttributeName, string | undefined>>

/** Turns what the meter saw into measurements. Nothing leaves the machine that does not pass through here. */
export class Measurer {
  private readonly seen = new Map<AttributeName, Map<string, string>>()

  constructor(private readonly options: { agentIds: boolean; maskNames: boolean }) {}

  ofEntry(entry: Entry): Measurement[] {
    const { tokens, rebuild } = entry
    const values: Values = {
      model: entry.model,
      'agent.id': this.options.agentIds ? entry.agentId : undefined,
      'agent.type': this.agentType(entry.agentType),
      source: entry.source,
      outcome: entry.outcome,
      effort: entry.effort ?? 'none',
      price: entry.price,
      cause: rebuild?.cause,
    }
    const ofServerTools = entry.serverTools.flatMap((tool, index) =>
      this.measure(
        { ...values, tool },
        { serverToolCalls: 1, serverToolDuration: seconds(entry.serverToolMs?.[index]) },
      ),
    )
    const ofRequest = this.measure(values, {
      input: tokens.input,
      output: tokens.output,
      cacheRead: tokens.cacheRead,
      cacheCreation: tokens.cacheCreation,
      requests: entry.outcome ? 1 : 0,
      cost: entry.costUsd,
      rebuilds: rebuild ? 1 : 0,
      rebuiltTokens: rebuild?.tokens,
      rebuildCost: rebuild?.costUsd,
      requestDuration: seconds(entry.durationMs),
      firstChunk: seconds(entry.firstChunkMs),
    })
    return [...ofRequest, ...ofServerTools]
  }

  ofToolCall({ tool, kind, target, outcome, resultSize }: ToolEntry): Measurement[] {
    const isMasked = this.options.maskNames && (kind === 'skill' || kind === 'mcp')
    const values = {
      tool: kind === 'mcp' ? 'mcp' : tool,
      kind,
      target: kind === 'subagent' ? this.agentType(target) : isMasked ? MASK : target,
      outcome,
    }
    return this.measure(values, { toolCalls: 1, toolResultSize: resultSize })
  }

  private agentType(type: string): string {
    return this.options.maskNames && !BUILT_IN_AGENTS.includes(type) ? MASK : type
  }

  private measure(values: Values, amounts: Partial<Record<MetricKey, number | undefined>>): Measurement[] {
    const measurements: Measurement[] = []
    for (const [metric, value] of Object.entries(amounts) as Array<[MetricKey, number | undefined]>) {
      // A delta of nothing says nothing, but a duration of nothing is a reading.
      if (value === undefined || (value <= 0 && METRICS[metric].kind === 'counter')) continue
      const attributes: Record<string, string> = {}
      for (const name of METRICS[metric].attributes) {
        const text = values[name]
        if (text !== undefined) attributes[name] = this.capped(name, text)
      }
      measurements.push({ metric, value, attributes } as Measurement)
    }
    return measurements
  }

  private capped(name: AttributeName, text: string): string {
    const seen = this.seen.get(name) ?? new Map<string, string>()
    this.seen.set(name, seen)
    if (!seen.has(text) && seen.size < ATTRIBUTES[name].cap) seen.set(text, attributeValue(text))
    return seen.get(text) ?? OVERFLOW
  }
}

function seconds(ms: number | undefined): number | undefined {
  return ms === undefined ? undefined : Math.max(0, Math.round(ms)) / 1000
}
