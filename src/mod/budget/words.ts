// What a person is told about a budget.
import { dollars, percent, plural } from '../../core/format/numbers.ts'
import { printable } from '../../core/format/text.ts'
import { MAIN } from '../../core/request.ts'
import { BUDGETS, type BudgetName } from '../../core/settings/budget-options.ts'

/** `limit` is the option's amount, and `ceiling` that with what the person has added. */
export type Position = { budget: BudgetName; limit: number; ceiling: number; spent: number }

/** Dollars by subagent type, with `main` for the conversation itself. */
export type ByAgent = Record<string, number>

/** Scripts look for this at the start of a result. */
const STOPPED = 'Stopped by turnmeter:'

const PERIODS = { session: 'in this session', daily: 'today', monthly: 'this month' }
const RENEWALS = { session: 'start a new session', daily: 'wait until tomorrow', monthly: 'wait until next month' }
const NAMED_AGENTS = 3

export function agentsText(byAgent: ByAgent): string {
  const dearest = Object.entries(byAgent)
    .sort(([, a], [, b]) => b - a)
    .slice(0, NAMED_AGENTS)
  return printable(
    dearest
      .map(([type, usd]) => `${type === MAIN ? 'the conversation' : `${type} subagents`} ${dollars(usd)}`)
      .join(', '),
  )
}

/** `own` is this process's part of `spent`, and `others` how many more processes had a part. */
export function spendersText({ budget, spent }: Position, own: number, byAgent: ByAgent, others: number): string {
  const agents = agentsText(byAgent)
  const rest = spent - own < 0.005 ? '' : dollars(spent - own)
  if (budget === 'session') return [agents, rest && `earlier runs ${rest}`].filter(Boolean).join(', ')
  const here = own > 0 && `here ${dollars(own)}${agents && ` (${agents})`}`
  return [here, rest && `${budget === 'daily' && others > 0 ? plural(others, 'other run') : 'other runs'} ${rest}`]
    .filter(Boolean)
    .join(', ')
}

function amountText({ budget, limit, ceiling }: Position): string {
  return `${budget} budget of ${dollars(limit)}${ceiling > limit ? `, raised to ${dollars(ceiling)},` : ''}`
}

export function standingText(position: Position): string {
  const { budget, spent, ceiling } = position
  return `${dollars(spent)} of ${dollars(ceiling)} ${PERIODS[budget]} (${percent(spent / ceiling)})`
}

export function noticeText(position: Position, spenders: string): string {
  return `The ${position.budget} budget is nearly used: ${standingText(position)}. Spent by: ${spenders}.`
}

export function reachedText(position: Position, spenders: string): string {
  return `the ${amountText(position)} is used up, with ${dollars(position.spent)} spent ${PERIODS[position.budget]}: ${spenders}.`
}

export function stopText(position: Position, spenders: string, mayBeAsked: boolean): string {
  const way = mayBeAsked
    ? 'send another prompt'
    : `raise the ${BUDGETS[position.budget]} option or ${RENEWALS[position.budget]}`
  return `${STOPPED} ${reachedText(position, spenders)} The work is not finished, and none is lost. To go on, ${way}.`
}
