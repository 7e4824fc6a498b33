import type { TurnStepInput, TurnStepResult } from 'claude-code'
import type { Entry, Outcome } from '../../core/entry.ts'
import type { PriceBook } from '../../core/price/price-book.ts'
import { MAIN, type Request, tokensOf } from '../../core/request.ts'

/** How a step ended. */
export type StepEnd = {
  /** What reached the API, after any mod beneath us had its say. Absent if one of them answered instead. */
  sent: Pick<TurnStepInput, 'model' | 'effort'> | undefined
  /** Absent if the request threw or was abandoned. */
  result: TurnStepResult | undefined
  isAborted: boolean
}

/** A request in flight. */
export class Step {
  readonly agentId: string
  firstChunkAt: number | undefined
  /** Whether another step may have drawn on its account meanwhile. */
  isCrowded = false

  constructor(
    readonly input: Pick<TurnStepInput, 'agentId' | 'turnId'>,
    readonly at: number,
  ) {
    this.agentId = input.agentId ?? MAIN
  }

  request({ sent, result }: StepEnd, agentType: string, book: PriceBook): Request {
    return {
      at: this.at,
      // Where nothing answered, the model that was asked is the one that failed.
      model: book.name(result?.usage?.model ?? sent?.model ?? ''),
      agentId: this.agentId,
      agentType,
      source: 'step',
      tokens: tokensOf(result?.usage),
      effort: sent?.effort === undefined ? undefined : String(sent.effort),
      serverTools: result?.serverToolUses?.map((use) => use.name) ?? [],
    }
  }

  details(end: StepEnd, endedAt: number): Partial<Entry> {
    const outcome = outcomeOf(end)
    return {
      outcome,
      turnId: this.input.turnId,
      // A request that failed or was cut short says nothing of how fast the model is.
      durationMs: outcome === 'ok' ? endedAt - this.at : undefined,
      firstChunkMs: outcome === 'error' || !end.result?.usage ? undefined : (this.firstChunkAt ?? endedAt) - this.at,
      serverToolMs: end.result?.serverToolUses?.map((use) => use.endedAt && use.endedAt - use.startedAt),
    }
  }
}

export function outcomeOf({ result, isAborted }: StepEnd): Outcome {
  if (!result?.stopReason) return isAborted ? 'interrupted' : 'error'
  return result.stopReason === 'refusal' ? 'refused' : 'ok'
}
