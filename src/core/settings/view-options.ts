import type { OptionInfo } from './options.ts'

export const VIEW_OPTIONS = {
  band: {
    type: 'boolean',
    title: 'Context band',
    description: "One row above the prompt: how full the context is, and a countdown to the cache's expiry.",
    default: true,
  },
  rebuildLines: {
    type: 'boolean',
    title: 'Cache rebuild lines',
    description: 'A line for each rebuild of the prompt cache, with its size, price, cause and remedy.',
    default: true,
  },
  usageLines: {
    type: 'string',
    title: 'Usage lines',
    description: 'turn adds a line of tokens and cost under each answer. request adds a line for each model request.',
    default: 'off',
    options: ['off', 'turn', 'request'],
  },
  subagentLines: {
    type: 'boolean',
    title: 'Lines for subagents',
    description: "Shows subagents' usage and rebuild lines, marked with their type. Turn off to hide them.",
    default: true,
  },
  replayHint: {
    type: 'boolean',
    title: 'Replay hint',
    description: 'Offers /replay above the prompt after a turn that edited files.',
    default: true,
  },
} as const satisfies Record<string, OptionInfo>
