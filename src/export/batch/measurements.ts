import {
  ATTRIBUTES,
  type AttributeName,
  METRICS,
  type Measurement,
  type MetricKey,
  OVERFLOW,
} from '../../core/catalogue.ts'
import { printable } from '../../core/format/text.ts'
import { KINDS, type Level } from '../../core/plan/reading.ts'
import { DUST_USD, type PriceBook, type PricedRequest } from '../../core/price/price-book.ts'
import { MAIN, UNKNOWN } from '../../core/request.ts'
import type { Options } from '../../core/settings/options.ts'
import { BUILT_IN_AGENTS, type ToolCall } from '../../core/tool-call.ts'
import type { WhatIf } from '../../core/what-if/team-replay.ts'
import { CUSTOM, sentAgentId, sentEffort, sentModel, sentServerTool, sentSessionId } from './names.ts'

const MAX_VALUE_LENGTH = 120
const UNMASKED_AGENTS = [MAIN, UNKNOWN, ...BUILT_IN_AGENTS]

/** How long a request took, where that was seen. */
export type Timings = {
  durationMs?: number | undefined
  firstChunkMs?: number | undefined
  /** How long each of `serverTools` ran, where it ended. */
  serverToolMs?: ReadonlyArray<number | undefined> | undefined
}

function priceSource({ usd, hostUsd }: PricedRequest): string {
  if (usd === undefined) return 'unpriced'
  return Math.abs(usd - (hostUsd ?? Infinity)) < DUST_USD ? 'host' : 'custom'
}

/** A value that is safe to store and show, whoever wrote it. */
export function attributeValue(text: string): string {
  return printable(Array.from(text).slice(0, MAX_VALUE_LENGTH).join('')).replace(/\p{Surrogate}/gu, '\ufffd')
}

type Values = Partial<Record<AttributeName, string | undefined>>

/** Turns requests and tool calls into measurements. Nothing leaves the machine that does not pass through here. */
export class Measurer {
  private readonly seen = new Map<AttributeName, Map<string, string>>()

  private readonly options: Record<'agentIds' | 'sessionIds' | 'maskNames', boolean>

  constructor({ agentIds, sessionIds, maskNames }: Options) {
    this.options = { agentIds: agentIds !== false, sessionIds: sessionIds === true, maskNames: maskNames === true }
  }

  ofRequest(request: PricedRequest & Timings, book: PriceBook): Measurement[] {
    const { loop, tokens, rebuild } = request
    const values: Values = {
      model: sentModel(request, book, this.options.maskNames),
      'agent.id': this.options.agentIds ? sentAgentId(loop.agentId) : undefined,
      'agent.type': this.agentType(loop.agentType),
      'session.id': this.options.sessionIds ? sentSessionId(loop.session) : undefined,
      source: request.source,
      outcome: request.outcome,
      effort: sentEffort(request.effort),
      price: priceSource(request),
      cause: rebuild?.cause,
    }
    const ofServerTools = request.serverTools.flatMap((tool, index) =>
      this.measure(
        { ...values, tool: sentServerTool(tool) },
        { serverToolCalls: 1, serverToolDuration: seconds(request.serverToolMs?.[index] ?? undefined) },
      ),
    )
    const ofItself = this.measure(values, {
      input: tokens.input,
      output: tokens.output,
      cacheRead: tokens.cacheRead,
      cacheCreation: tokens.cacheCreation,
      requests: request.outcome ? 1 : 0,
      cost: request.usd ?? request.hostUsd,
      sessionCost: this.options.sessionIds ? (request.usd ?? request.hostUsd) : undefined,
      rebuilds: rebuild ? 1 : 0,
      rebuiltTokens: rebuild?.tokens,
      rebuildCost: request.rebuildUsd,
      requestDuration: seconds(request.durationMs),
      firstChunk: seconds(request.firstChunkMs),
    })
    return [...ofItself, ...ofServerTools]
  }

  ofWhatIf({ loop }: PricedRequest, whatIfs: readonly WhatIf[]): Measurement[] {
    return whatIfs.flatMap(({ setting, value, changeUsd, marginUsd }) =>
      this.measure(
        { setting, 'setting.value': value, 'agent.type': this.agentType(loop.agentType) },
        { whatIfChange: changeUsd || undefined, whatIfMargin: marginUsd || undefined },
      ),
    )
  }

  /** A window's name is the server's, so only a known one is sent. */
  ofLimits(levels: readonly Level[]): Measurement[] {
    return levels
      .filter(({ kind }) => KINDS.has(kind))
      .flatMap(({ kind, percent }) => this.measure({ window: kind }, { planUsed: Math.min(100, percent) }))
  }

  ofToolCall({ tool, kind, target, outcome, resultSize }: ToolCall): Measurement[] {
    const isMasked = this.options.maskNames && (kind === 'skill' || kind === 'mcp')
    const values = {
      tool: kind === 'mcp' ? 'mcp' : tool,
      kind,
      target: kind === 'subagent' ? this.agentType(target) : isMasked ? CUSTOM : target,
      outcome,
    }
    return this.measure(values, { toolCalls: 1, toolResultSize: resultSize })
  }

  private agentType(type: string): string {
    return this.options.maskNames && !UNMASKED_AGENTS.includes(type) ? CUSTOM : type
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
