import { type LeadUp, NO_LEAD_UP } from '../../../core/cache/lead-up.ts'
import { type Evidence, followCache, type Prefix } from '../../../core/cache/rebuild.ts'
import { hash } from '../../../core/hash.ts'
import type { Compaction, Loop, Source } from '../../../core/request.ts'
import { amountIn, type Tokens, tokenCount, tokensOf } from '../../../core/tokens.ts'
import type { Identity, ScannedCall, ScannedRequest } from '../scan.ts'
import { type Iteration, nameIn, type Usage } from './row.ts'

/** A request while its rows are still arriving. */
export type Draft = ScannedRequest<Loop> &
  Identity & {
    messageKey: number
    serverTools: string[]
    missReason: string | undefined
    iterations: Iteration[] | undefined
    /** The models that declined it for a reason that is billed even with no output. */
    billedRefusers: string[] | undefined
    follows: Position
    /** What it left in the cache, once `findRebuilds` has passed it. */
    prefix: Prefix | undefined
  }

export type DraftCall = ScannedCall<Loop> & Identity

/** A point in a conversation: the request before it, and what has happened since. */
export type Position = {
  after: Draft | undefined
  since: Prefix['since']
  leadUp: LeadUp
  compaction: Compaction | undefined
}

export function positionAfter(after: Draft | undefined): Position {
  return { after, since: undefined, leadUp: NO_LEAD_UP, compaction: undefined }
}

/** Adds what one more row says. Early rows hold the usage as it was when the stream began. */
export function takeUsage(draft: Draft, usage: Usage | undefined, tokens: Tokens): void {
  if (tokenCount(tokens) > tokenCount(draft.tokens)) draft.tokens = tokens
  const iterations = usage?.iterations
  if (Array.isArray(iterations) && iterations.length > (draft.iterations?.length ?? 0)) draft.iterations = iterations
  draft.isFast ||= usage?.speed === 'fast'
  draft.isUsOnly ||= usage?.inference_geo === 'us'
  draft.webSearches = Math.max(draft.webSearches, amountIn(usage?.server_tool_use?.web_search_requests))
}

const NO_PASSES: readonly Draft[] = []

const EXTRA_SOURCES = new Map<unknown, Source>([
  ['advisor_message', 'advisor'],
  ['compaction', 'compaction'],
])

/** After a fallback, the response's usage is the last model's alone. A model that declined is billed if it wrote any output. */
function isBilledRefusal(pass: Iteration, step: Draft): boolean {
  const answered = step.iterations?.findLast((other) => other?.type === 'fallback_message')
  if (!answered || pass.model === undefined || pass.model === (answered.model ?? step.modelId)) return false
  return amountIn(pass.output_tokens) > 0 || step.billedRefusers?.includes(pass.model) === true
}

/** The passes that the API bills on top of the usage that it reports for the response, each as a request. */
export function extraPasses(step: Draft): readonly Draft[] {
  if (!step.iterations?.some((pass) => pass?.type !== 'message')) return NO_PASSES
  return step.iterations.flatMap((pass, index): Draft[] => {
    const source = EXTRA_SOURCES.get(pass?.type)
    if (!pass || (!source && !isBilledRefusal(pass, step))) return []
    const modelId = nameIn(pass.model)
    const request: Draft = {
      ...step,
      key: hash(`${index}`, step.key),
      contentKey: hash(`${index}`, step.contentKey),
      source: source ?? step.source,
      outcome: source ? 'ok' : 'refused',
      modelId: modelId ?? step.modelId,
      askedModelId: modelId ? undefined : step.askedModelId,
      tokens: tokensOf(pass),
      serverTools: [],
      webSearches: 0,
      isFast: step.isFast && source !== 'advisor',
      rebuild: undefined,
      compaction: undefined,
    }
    return [request]
  })
}

function evidenceOf({ missReason, iterations, follows }: Draft): Evidence {
  const last = iterations?.findLast((pass) => pass?.type === 'message' || pass?.type === 'fallback_message')
  return {
    reported: missReason === undefined ? undefined : [missReason],
    finalPrefix: last && amountIn(last.cache_read_input_tokens) + amountIn(last.cache_creation_input_tokens),
    leadUp: follows.leadUp,
  }
}

/** Compares each step with the one before it. Run it last, as any later row may complete a step's usage. */
export function findRebuilds(drafts: Iterable<Draft>): void {
  for (const draft of drafts) {
    if (draft.source !== 'step') continue
    const since = draft.iterations?.some((pass) => pass?.type === 'compaction') ? 'compaction' : draft.follows.since
    const left = draft.follows.after?.prefix
    const previous = left && since ? { ...left, since: left.since ?? since } : left
    const { prefix, rebuild } = followCache(previous, draft, evidenceOf(draft))
    draft.prefix = prefix
    draft.rebuild = rebuild
  }
}
