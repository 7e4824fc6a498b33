// A prompt cache by Anthropic's documented rules, for a script to take its usage from. A token is four bytes.
import { createHash } from 'node:crypto'

const TTL_MS = { '5m': 300_000, '1h': 3_600_000 }
/** A breakpoint also finds an entry that ends this many blocks before it. */
const LOOKBACK = 20

/** The prompt as tools, then system, then messages. Each block has the size and the hash of all up to its end. */
function blocksOf({ model, tools = [], system = [], messages }) {
  const listed = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content)
  const all = [
    ...tools,
    ...listed(system),
    ...messages.flatMap(({ role, content }) => listed(content).map((block) => ({ role, ...block }))),
  ]
  const hash = createHash('sha1').update(model)
  let tokens = 0
  // This block is Claude Code's note for billing, and no part of the prompt.
  return all
    .filter(({ text }) => !text?.startsWith('x-anthropic-billing-header'))
    .map(({ cache_control, ...block }) => {
      const text = JSON.stringify(block)
      tokens += Math.ceil(text.length / 4)
      return { tokens, key: hash.update(text).copy().digest('hex'), ttl: cache_control && (cache_control.ttl ?? '5m') }
    })
}

/** Answers a function from a request's body to its usage. `now` is the API's clock. */
export function promptCache(now) {
  const entries = new Map()
  return (body) => {
    const blocks = blocksOf(body)
    const isInReach = (index) => blocks.slice(index, index + LOOKBACK + 1).some(({ ttl }) => ttl)
    const hit = blocks.findLastIndex(({ key }, index) => entries.get(key)?.until > now() && isInReach(index))
    for (const [index, { key, ttl }] of blocks.entries()) {
      // Reading an entry renews it, for the lifetime that it was written with.
      const ttlMs = index <= hit && entries.get(key)?.until > now() ? entries.get(key).ttlMs : TTL_MS[ttl]
      if (ttlMs) entries.set(key, { ttlMs, until: now() + ttlMs })
    }
    const read = blocks[hit]?.tokens ?? 0
    const beyondRead = (block) => Math.max(0, (block?.tokens ?? 0) - read)
    const write = beyondRead(blocks.findLast(({ ttl }) => ttl))
    return {
      read,
      write,
      write1h: beyondRead(blocks.findLast(({ ttl }) => ttl === '1h')),
      input: blocks.at(-1).tokens - read - write,
    }
  }
}
