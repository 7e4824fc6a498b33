import { promptTokens, type Tokens } from '../record/request.ts'
import { hash } from './hash.ts'
import type { Draft, Loop } from './loop.ts'
import { nameIn, type Row } from './row.ts'

/** Anthropic, Bedrock and Vertex never give two responses one id. A gateway may. */
const PROVIDER_ID = /^msg_(?:bdrk_|vrtx_)?01[A-Za-z0-9]{22}$/

export function messageKey(row: Row): number {
  return hash(`${row.message?.id}`)
}

/** Results can arrive between the blocks of one response, but a new response never has the same prompt size. */
function continues(last: Draft, loop: Loop, message: number, tokens: Tokens): boolean {
  if (last.messageKey !== message || last.turnLine !== loop.turnLine) return false
  const [before, now] = [promptTokens(last.tokens), promptTokens(tokens)]
  if (before === now && now > 0) return true
  return !loop.hasHeardSinceRequest && (before === 0 || now === 0 || last.serverTools.length > 0)
}

/** The same for every row of a request, in whichever file. A response is written as one row for each block. */
export function requestKey(row: Row, loop: Loop, tokens: Tokens): number {
  const seed = messageKey(row)
  const requestId = nameIn(row.requestId) ?? nameIn(row.requestRef)
  if (requestId !== undefined) return hash(requestId, seed)
  if (PROVIDER_ID.test(`${row.message?.id}`)) return seed
  const last = loop.position.after
  if (last && continues(last, loop, seed, tokens)) return last.key
  return hash(nameIn(row.uuid) ?? `${row.sessionId} ${row.timestamp} ${promptTokens(tokens)}`, seed)
}
