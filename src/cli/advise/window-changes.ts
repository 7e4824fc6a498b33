// The compaction windows that are tried.
import { compact, plural, whole } from '../../core/format/numbers.ts'
import { promptTokens } from '../../core/tokens.ts'
import { COMPACT_MARGIN, WINDOWS } from '../../core/what-if/loop-replay.ts'
import type { SettingsFile } from '../claude-settings.ts'
import type { Change } from './change.ts'
import { inForce } from './in-force.ts'
import { type Compactions, type Replay, SIZINGS } from './replay.ts'

/** What it would have done, and where the sizes that the estimate rests on come from. */
function compactionsText({ added, spared }: Compactions, { ownCompactions, knowsSummaries }: Replay): string {
  const sources = {
    conversation: "the conversation's latest real one",
    medians: `your own ${plural(ownCompactions, 'compaction')}${knowsSummaries ? '' : ' and a guessed summary'}`,
    guess: 'a guess',
  }
  const used = SIZINGS.filter((sizing) => added[sizing] > 0)
  const count = used.reduce((sum, sizing) => sum + added[sizing], 0)
  const sizes = used.map((sizing) => `${used.length > 1 ? `${whole(added[sizing])} ` : ''}sized by ${sources[sizing]}`)
  const effects = [
    ...(count > 0 ? [`added ${plural(count, 'compaction')} (${sizes.join(', ')})`] : []),
    ...(spared > 0 ? [`spared ${plural(spared, 'compaction')}`] : []),
  ]
  return `It would have ${effects.join(' and ') || 'added no compaction'}.`
}

export function windowChanges(replay: Replay, files: readonly SettingsFile[]): Change[] {
  const setting = 'autoCompactWindow'
  const { value: set, ...barriers } = inForce(files, setting)
  return WINDOWS.map((value) => {
    const [policy, threshold] = [{ [setting]: value }, value - COMPACT_MARGIN]
    const large = replay.requests.filter(({ source, tokens }) => source === 'step' && promptTokens(tokens) > threshold)
    const evidence =
      `${plural(large.length, 'request')} read over ${compact(threshold)} tokens of context. ` +
      compactionsText(replay.compactionsUnder(policy), replay)
    const givesUp = 'Detail from early in a long session, and a pause at each compaction.'
    return {
      setting,
      value,
      topic: setting,
      policy,
      ...replay.costUnder(policy),
      evidence,
      givesUp,
      isInForce: Number(set) <= value,
      ...barriers,
    }
  })
}
