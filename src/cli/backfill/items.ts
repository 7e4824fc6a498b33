// The history's requests and tool calls, each under a key that it keeps from one run to the next.
import { getHeapStatistics } from 'node:v8'
import { whole } from '../../core/format/numbers.ts'
import { hash } from '../../core/hash.ts'
import { promptTokens } from '../../core/tokens.ts'
import { type Amounts, amountsOf } from '../../export/session-note.ts'
import { Refusal } from '../errors.ts'
import { EVERYTHING } from '../history/filter.ts'
import type { History } from '../history/history.ts'
import type { PastCall } from '../history/records/records.ts'
import type { Priced } from '../history/sums.ts'
import type { Happening } from './evidence/evidence.ts'

/** An account is a session's requests, or its tool calls. `count` is 0 for a remainder, which is no request. */
export type Item = Happening & { key: number; account: number; count: number; amounts: Amounts } & (
    | { request: Priced; call?: undefined }
    | { call: PastCall; request?: undefined }
  )

export const NOTHING: Amounts = [0, 0, 0, 0, 0]
/** The place of the dollars in `Amounts`. */
export const USD = 4

/** About what a run holds in memory for each item. */
const ITEM_BYTES = 3000

const accountOf = (session: string): number => hash(session)

/** No key has the session in it, but a remainder's: a request is the fork's until its original is found. */
function requestItem(request: Priced): Item {
  const { id, at, loop, source, outcome, tokens, modelId, isJournaled } = request
  const key = hash(outcome ? `${id || at} ${source} ${promptTokens(tokens)}` : `${loop.session} ${at} ${modelId}`)
  const amounts = amountsOf(request, request.usd)
  return { key, account: accountOf(loop.session), count: outcome ? 1 : 0, amounts, at, loop, isJournaled, request }
}

function callItem(call: PastCall): Item {
  const { at, loop, tool, target } = call
  const [key, account] = [hash(`${at} ${tool} ${target}`), accountOf(`${loop.session} calls`)]
  return { key, account, count: 1, amounts: NOTHING, at, loop, isJournaled: loop.path === '', call }
}

/** All of the history, oldest first. What is owed of a period depends on what was sent of the rest. */
export function itemsOf(history: History): Item[] {
  const items: Item[] = []
  history.eachPriced(EVERYTHING, (request) => items.push(requestItem(request)))
  // The API's own tools are counted with their request.
  history.eachCall(EVERYTHING, (call) => call.kind !== 'server' && items.push(callItem(call)))
  if (items.length * ITEM_BYTES > getHeapStatistics().heap_size_limit) {
    throw new Refusal(
      `${whole(items.length)} requests and tool calls need more memory than Node allows. ` +
        `Set NODE_OPTIONS=--max-old-space-size=${Math.ceil((2 * items.length * ITEM_BYTES) / 1e6)}, and run this again.`,
    )
  }
  const twins = new Map<number, number>()
  for (const item of items.sort((a, b) => a.at - b.at)) {
    const earlier = twins.get(item.key) ?? 0
    twins.set(item.key, earlier + 1)
    if (earlier > 0) item.key = hash(`${earlier}`, item.key)
  }
  return items
}
