import { noTokens } from '../../../src/core/request.ts'

export const entry = ({ tokens = {}, ...more } = {}) => ({
  at: 0,
  model: 'claude-opus-5-6',
  agentId: 'main',
  agentType: 'main',
  source: 'step',
  serverTools: [],
  costUsd: 0,
  price: 'host',
  outcome: 'ok',
  ...more,
  tokens: { ...noTokens(), ...tokens },
})
