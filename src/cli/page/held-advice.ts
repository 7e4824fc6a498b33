import { type LatestAdvice, latestAdvice } from '../advise/latest-advice.ts'
import { changeText, obstacleText, savingText } from '../advise/wording.ts'
import { readSettings } from '../claude-settings.ts'
import { TooLarge } from '../heap.ts'
import type { Query } from '../report/query.ts'
import type { HeldAdvice } from './contents.ts'

function latestIfItFits(query: Query): LatestAdvice | undefined {
  try {
    return latestAdvice(
      query,
      readSettings(() => {}),
    )
  } catch (error) {
    if (error instanceof TooLarge) return undefined
    throw error
  }
}

/** From what the query selects and nothing else, since a page is passed on. The paths of agents' files stay out. */
export function heldAdvice(query: Query): HeldAdvice | undefined {
  const latest = latestIfItFits(query)
  const best = latest?.findings.advice[0]
  if (!best) return undefined
  const { findings, firstDay } = latest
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
