import { latestAdvice } from '../advise/latest-advice.ts'
import { changeText, obstacleText, savingText } from '../advise/wording.ts'
import { readSettings } from '../claude-settings.ts'
import type { Query } from '../report/query.ts'
import type { HeldAdvice } from './contents.ts'

/** From what the query selects and nothing else, since a page is passed on. The paths of agents' files stay out. */
export function heldAdvice(query: Query): HeldAdvice | undefined {
  const { findings, firstDay } = latestAdvice(
    query,
    readSettings(() => {}),
  )
  const [best] = findings.advice
  if (!best) return undefined
  const figure = best.mostUsd === undefined ? 'arithmetic on' : 'an estimate from'
  return {
    change: changeText(best),
    saving: savingText(best, findings),
    reasons: [
      [best.evidence, ...obstacleText(best)].join(' '),
      `What it gives up: ${best.givesUp}`,
      `The figure is ${figure} this page's requests${firstDay ? ` since ${firstDay}` : ''}.`,
    ],
  }
}
