// Records with plain defaults, for tests of what is worked out from them.
import { emptyRequest } from '../../src/core/request.ts'
import { noTokens } from '../../src/core/tokens.ts'

export function request({ tokens = {}, agentId = 'main', agentType = agentId, at = 0, ...more } = {}) {
  const step = { modelId: 'claude-opus-5-6', source: 'step', outcome: 'ok', tokens: { ...noTokens(), ...tokens } }
  return { ...emptyRequest({ session: 's', agentId, agentType }, at), ...step, ...more }
}

/** A priced request, as the meter hands it to the views and to export. */
export const entry = (given) => ({ model: 'claude-opus-5-6', usd: 0, plan: 'none', ...request(given) })
