// A change and its worth in words, the same in the terminal, the page and the pane.
import { dollars, percent, plural } from '../../core/format/numbers.ts'
import { ENOUGH, type Findings } from './advice.ts'
import { type Change, type Choice, type Cost, dearEnd } from './change.ts'

export function settingText({ setting, value, scope, byHand }: Choice): string {
  if (!byHand) return `"${setting}": ${JSON.stringify(value)}`
  return `${setting}${scope?.isHeadless ? '=' : ': '}${value} for ${byHand.whom}`
}

export function changeText(change: Change): string {
  return [change, change.alongside].flatMap((choice) => (choice ? [settingText(choice)] : [])).join(' with ')
}

export function obstacleText({ obstacle }: Pick<Change, 'obstacle'>): string[] {
  return obstacle ? [`It has no effect while ${obstacle}.`] : []
}

/** What is left to do by hand. */
export function howTo(change: Change): string | undefined {
  return (change.alongside ?? change).byHand?.how
}

/** What is saved at the poor and at the good end of an estimate. */
function rangeText(cost: Cost, before: Cost, text: (saved: number) => string): string {
  const ends = [before.usd - cost.usd, dearEnd(before) - dearEnd(cost)].sort((a, b) => a - b)
  return [...new Set(ends.map(text))].join(' to ')
}

export function shareSaved(cost: Cost, { now }: Findings): string {
  return rangeText(cost, now, (saved) => percent(saved / now.usd))
}

export function monthlySaving(cost: Cost, { now, perMonth }: Findings): string {
  return rangeText(cost, now, (saved) => dollars(saved * perMonth))
}

export function savingText(cost: Cost, findings: Findings): string {
  return findings.isOnPlan
    ? `about ${shareSaved(cost, findings)} of your quota`
    : `${monthlySaving(cost, findings)} a month`
}

export function headline(change: Change, findings: Findings): string {
  const unless = change.obstacle ? `, but not while ${change.obstacle}` : ''
  return `${changeText(change)} would save ${savingText(change, findings)}${unless}`
}

/** Why there is no advice, if there is none. */
export function verdictOf({ hasEnough, activeDays, advice }: Findings, requests: number): string | undefined {
  if (advice.length > 0) return undefined
  if (hasEnough) return 'Nothing that you can change would save enough to be worth it.'
  return `There is too little to go on: ${plural(requests, 'request')} on ${plural(activeDays, 'day')}. Advice takes ${ENOUGH.requests} on ${ENOUGH.days}.`
}
