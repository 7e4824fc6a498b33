import { hash, mix } from '../../../core/hash.ts'
import { requestId } from '../../../core/request.ts'
import { promptTokens, type Tokens } from '../../../core/tokens.ts'
import type { Draft } from './draft.ts'
import type { LoopCursor } from './loop-cursor.ts'
import { nameIn, type Row } from './row.ts'

/** Anthropic, Bedrock and Vertex never give two responses one id. A gateway may, even with an id of this form. */
const PROVIDER_ID = /^msg_(?:bdrk_|vrtx_)?01[A-Za-z0-9]{22}$/

/** The hashes of a response's ids, which are 0 where it has none. Each of its rows has the same. */
export type Ids = { message: number; request: number; isProviders: boolean }

export function idsOf({ message, requestId: apiId, requestRef }: Row): Ids {
  const id = `${message?.id}`
  return { message: hash(id), request: requestId(nameIn(apiId) ?? requestRef), isProviders: PROVIDER_ID.test(id) }
}

/** A new response never has the prompt size of the one before, but rows of one response can lack it or sum passes. */
function couldBe(draft: Draft, tokens: Tokens): boolean {
  const [before, now] = [promptTokens(draft.tokens), promptTokens(tokens)]
  return before === now || before === 0 || now === 0 || draft.serverTools.length > 0
}

/** Results can arrive between the blocks of one response. */
function continues(last: Draft, loop: LoopCursor, message: number, tokens: Tokens): boolean {
  if (last.messageKey !== message || last.turnLine !== loop.turnLine) return false
  const size = promptTokens(tokens)
  return loop.hasHeardSinceRequest ? size > 0 && size === promptTokens(last.tokens) : couldBe(last, tokens)
}

/** The same for every row of a request, in whichever file. A response is written as one row for each block. */
export function requestKey(
  row: Row,
  ids: Ids,
  loop: LoopCursor,
  tokens: Tokens,
  drafts: ReadonlyMap<number, Draft>,
): number {
  const seed = ids.message
  if (ids.request !== 0) return mix(seed, ids.request)
  const namesake = drafts.get(seed)
  if (ids.isProviders && (!namesake || couldBe(namesake, tokens))) return seed
  const last = loop.position.after
  if (last && continues(last, loop, seed, tokens)) return last.key
  return hash(nameIn(row.uuid) ?? `${row.sessionId} ${row.timestamp} ${promptTokens(tokens)}`, seed)
}

/**
 * What a copy of a request keeps even where it is given a new request id, as when a side question replays its parent.
 * A message id alone will not do, since a gateway can give one to every response.
 */
export function contentKey(row: Row, ids: Ids, tokens: Tokens, key: number): number {
  if (row.message?.id === undefined) return key
  const content = mix(ids.message, promptTokens(tokens) + 1)
  return ids.isProviders ? content : hash(`${row.uuid ?? row.timestamp ?? key}`, content)
}
