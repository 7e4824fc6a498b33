import { printable } from '../../core/format/text.ts'
import { answer, type FormatOptions, skippedNotes } from '../answer.ts'
import { type QueryOptions, queryFor } from '../ask.ts'
import { readSettings } from '../claude-settings.ts'
import { misuse } from '../errors.ts'
import type { Query } from '../report/query.ts'
import { warn } from '../streams.ts'
import { findingsOf } from './advice.ts'
import { adviseView } from './advise-view.ts'
import { deadWeightOf } from './dead-weight/dead-weight.ts'
import { withDeadWeight } from './dead-weight/dead-weight-view.ts'
import { keptAdvice } from './kept-advice.ts'
import { Replay } from './replay.ts'

type AdviseOptions = QueryOptions & FormatOptions & { apply?: boolean; undo?: boolean; yes?: boolean }

/** A status line and the mod's pane ask again and again, so they get what the report's last line says. */
function printLatest(query: Query): void {
  process.stdout.write(`${printable(keptAdvice(query).line)}\n`)
  skippedNotes(query.history.skipped).forEach(warn)
}

export async function advise(period: string | undefined, options: AdviseOptions): Promise<void> {
  if (options.html !== undefined) throw misuse('advise has no page. Leave out --html.')
  if (options.undo) return (await import('./apply.ts')).undo(options.yes === true)
  const query = await queryFor(period, options)
  if (options.short && [period, options.since, options.until, options.project].every((given) => given === undefined))
    return printLatest(query)
  // Whatever is wrong with them has just been said.
  const files = readSettings(() => {})
  const replay = new Replay(query)
  const findings = findingsOf(replay, files, query.book)
  const shown = { top: query.top, isOnPlan: findings.isOnPlan, hasEnough: findings.hasEnough }
  const view = withDeadWeight(adviseView(query, replay, findings), () => deadWeightOf(query, replay, files), shown)
  await answer(view, query.history, options)
  if (!options.apply) return
  process.stdout.write('\n')
  await (await import('./apply.ts')).apply(findings.advice, files, options.yes === true)
}
