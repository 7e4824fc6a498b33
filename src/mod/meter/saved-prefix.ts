import { followCache, type Prefix } from '../../core/cache/rebuild.ts'
import { emptyRequest, type Loop } from '../../core/request.ts'
import { promptTokens, tokensOf } from '../../core/tokens.ts'

/** What the last response before `before` left in the cache, from the end of a loop's transcript. */
export function savedPrefix(tail: string, loop: Loop, before: number): Prefix | undefined {
  // The first line may have been cut, and the last may still be being written.
  for (const line of tail.split('\n').reverse()) {
    if (!line.includes('"type":"assistant"')) continue
    try {
      const { message, timestamp, effort } = JSON.parse(line)
      const request = { ...emptyRequest(loop, Date.parse(timestamp)), modelId: message.model, effort }
      request.tokens = tokensOf(message.usage)
      request.isFast = message.usage.speed === 'fast'
      request.isUsOnly = message.usage.inference_geo === 'us'
      if (!(request.at < before) || promptTokens(request.tokens) === 0) continue
      // With several passes, the usage is their sum and not the size of the prefix.
      return message.usage.iterations?.length > 1 ? undefined : followCache(undefined, request).prefix
    } catch {}
  }
  return undefined
}
