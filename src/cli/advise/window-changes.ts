// The compaction windows that are tried.
import { compact, plural } from '../../core/format/numbers.ts'
import { promptTokens } from '../../core/tokens.ts'
import { COMPACT_MARGIN, WINDOWS } from '../../core/what-if/loop-replay.ts'
import type { SettingsFile } from '../claude-settings.ts'
import type { Change } from './change.ts'
import { inForce } from './in-force.ts'
import type { Replay } from './replay.ts'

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
