// The changes to Claude Code's own settings that are tried: the cache's lifetimes and the compaction window.
import { compact, plural } from '../../core/format/numbers.ts'
import { isMainStep } from '../../core/price/parts.ts'
import { promptTokens } from '../../core/tokens.ts'
import { COMPACT_MARGIN, LIFETIMES, type Lifetime, WINDOWS } from '../../core/what-if/loop-replay.ts'
import type { SettingsFile } from '../claude-settings.ts'
import type { Priced } from '../history/sums.ts'
import type { Change } from './change.ts'
import { inForce } from './in-force.ts'
import type { Replay } from './replay.ts'

/** The lifetime that the latest writes had is the one in force, whoever chose it. */
const LATEST_WRITES = 20

export function latestLifetime(requests: readonly Priced[], isMain: boolean): Lifetime | undefined {
  const writes = requests.filter(
    (one) => one.source === 'step' && isMainStep(one) === isMain && one.tokens.cacheCreation > 0,
  )
  const lifetimes = new Set(
    writes.slice(-LATEST_WRITES).map(({ tokens }): Lifetime => (tokens.cacheCreation1h > 0 ? '1h' : '5m')),
  )
  return lifetimes.size === 1 ? [...lifetimes][0] : undefined
}

export function lifetimeChanges(replay: Replay, files: readonly SettingsFile[], isMain: boolean): Change[] {
  const setting = isMain ? 'promptCacheTtl' : 'subagentPromptCacheTtl'
  const { value: set, ...barriers } = inForce(files, setting)
  const pauses = `${plural(replay.pauses(isMain), 'request')} came after a pause of 5 to 60 minutes`
  const words = {
    '1h': { evidence: `${pauses}, which loses a 5-minute cache.`, givesUp: 'Every write to the cache costs 60% more.' },
    '5m': {
      evidence: `Only ${pauses}, and every 1-hour write costs 60% more.`,
      givesUp: 'After such a pause, the cache is written again.',
    },
  }
  return LIFETIMES.map((value) => {
    const policy = { [setting]: value }
    const isInForce = value === (set ?? latestLifetime(replay.requests, isMain))
    return {
      setting,
      value,
      topic: setting,
      policy,
      ...replay.costUnder(policy),
      ...words[value],
      isInForce,
      ...barriers,
    }
  })
}

export function windowChanges(replay: Replay, files: readonly SettingsFile[]): Change[] {
  const setting = 'autoCompactWindow'
  const { value: set, ...barriers } = inForce(files, setting)
  const sizes =
    replay.ownCompactions > 0
      ? `your own ${plural(replay.ownCompactions, 'compaction')}`
      : 'a guess, as you have none of your own'
  return WINDOWS.map((value) => {
    const [policy, threshold] = [{ [setting]: value }, value - COMPACT_MARGIN]
    const { compactions, ...cost } = replay.costUnder(policy)
    const large = replay.requests.filter(({ source, tokens }) => source === 'step' && promptTokens(tokens) > threshold)
    const evidence =
      `${plural(large.length, 'request')} read over ${compact(threshold)} tokens of context. ` +
      `It would have compacted ${plural(compactions, 'more time')}. Summaries are sized by ${sizes}.`
    const givesUp = 'Detail from early in a long session, and a pause at each compaction.'
    return {
      setting,
      value,
      topic: setting,
      policy,
      ...cost,
      evidence,
      givesUp,
      isInForce: Number(set) <= value,
      ...barriers,
    }
  })
}
