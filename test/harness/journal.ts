import { requestId } from '../../src/core/request.ts'
import { tokensOf } from '../../src/core/tokens.ts'

let made = 0

/** What the mod would journal of a transcript's assistant row. */
export function journaled(row, more = {}) {
  const { model, usage } = row.message
  const at = Date.parse(row.timestamp) + 500
  const record = {
    id: requestId(row.requestId),
    at,
    modelId: model,
    source: 'step',
    outcome: 'ok',
    tokens: tokensOf(usage),
  }
  return { key: ++made, ...record, ...more }
}

/** A page of the journal, as a file for `command.save`. */
export function pageOf(talk, requests, more = {}) {
  const page = { version: 1, session: talk.session, directory: talk.rows[0].cwd, requests, calls: [], ...more }
  return { [`turnmeter/journal/2026-03-10/page-${++made}.json`]: page }
}
