import type { OptionInfo } from './options.ts'

/** Each budget's option, by the name that messages and metrics give it. */
export const BUDGETS = { session: 'sessionBudget', daily: 'dailyBudget', monthly: 'monthlyBudget' } as const
export type BudgetName = keyof typeof BUDGETS

export const BUDGET_OPTIONS = {
  sessionBudget: {
    type: 'number',
    title: 'Session budget',
    description: 'Dollars that one session and its subagents may spend before you are asked. 0 is none.',
    default: 0,
  },
  dailyBudget: {
    type: 'number',
    title: 'Daily budget',
    description: 'Dollars that all sessions on this machine may spend in a day before you are asked. 0 is none.',
    default: 0,
  },
  monthlyBudget: {
    type: 'number',
    title: 'Monthly budget',
    description: 'The same for a calendar month. 0 is none.',
    default: 0,
  },
  allowOverBudget: {
    type: 'boolean',
    title: 'Allow going on past a budget',
    description: 'Turn off, as in managed settings, to stop at a budget with no choice.',
    default: true,
  },
  turnNotice: {
    type: 'number',
    title: 'Notice for a dear turn',
    description: 'Says so once when a turn and its subagents pass this many dollars. 0 is never.',
    default: 25,
  },
  expiryNotice: {
    type: 'number',
    title: 'Notice before a cache expires',
    description:
      'Notifies you a minute before, if Claude Code is waiting for you and a rebuild would cost this many dollars. 0 is never.',
    default: 1,
  },
  confirmColdSend: {
    type: 'number',
    title: 'Confirm a cold send',
    description: 'Asks before a prompt that rebuilds an expired cache for this many dollars or more. 0 is never.',
    default: 0,
  },
} as const satisfies Record<string, OptionInfo>
