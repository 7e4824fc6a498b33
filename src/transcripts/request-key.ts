import { promptTokens, type Tokens } from '../record/request.ts'
import { hash } from './hash.ts'
import type { Draft, Loop } from './loop.ts'
import { nameIn, type Row } from './row.ts'

/** Anthropic, Bedrock and Vertex never give two responses one id. A gateway may. */
const PROVIDER_ID = /^msg_(?:bdrk_|vrtx_)?01[A-Za-z0-9]{22}$/

/** Results can arrive between the blocks of one response, but a new response never has the same prompt size. */
function continues(last: Draft, loop: Loop, messageId: string | undefined, tokens: Tokens): boolean {
  if (last.messageId !== messageId || last.turnLine !== loop.turnLine) return false
  const [before, now] = [promptTokens(last.tokens), promptTokens(tokens)]
  if (before === now && now > 0) return true
  return !loop.hasHeardSinceRequest && (before === 0 || now === 0 || last.serverTools.length > 0)
}

/** The same for every row of a request, in whichever file. A response is written as one row for each block. */
export function requestKey(row: Row, loop: Loop, tokens: Tokens): number {
  const messageId = nameIn(row.message?.id)
  const seed = hash(messageId ?? '')
  const requestId = nameIn(row.requestId) ?? nameIn(row.requestRef)
  if (requestId !== undefined) return hash(requestId, seed)
  if (messageId !== undefined && PROVIDER_ID.test(messageId)) return seed
  const last = loop.position.after
  if (last && continues(last, loop, messageId, tokens)) return last.key
  return hash(nameIn(row.uuid) ?? `${row.sessionId} ${row.timestamp} ${promptTokens(tokens)}`, seed)
}
