import { join } from 'node:path'
import { duration, plural } from '../../core/format/numbers.ts'
import { type Destination, shownUrl } from '../../core/settings/destination.ts'
import { exportTo } from '../../export/delivery/transport.ts'
import { MAX_AGE_DAYS } from '../../export/limits.ts'
import { otherSpools } from '../../export/spool/backlog.ts'
import type { Health } from '../../export/spool/health.ts'
import { type Backlog, listOrNothing } from '../../export/spool/spool.ts'
import { configFolder } from '../folders.ts'
import { post, readOnlyFiles } from '../node-ports.ts'
import { type Finding, note, ok, problem } from './finding.ts'

/** A younger batch may only be on its way. */
const STUCK_MS = 5 * 60_000

type SpoolState = { health: Health; backlog: Backlog }

const lastHeard = ({ health }: SpoolState): number => Math.max(health.lastSuccessAt ?? 0, health.lastProblem?.at ?? 0)

/** The spools of every copy of the plugin, the most recently used first. */
export async function readSpools(): Promise<SpoolState[]> {
  const parent = join(configFolder(), 'plugins', 'data')
  const states: SpoolState[] = []
  for (const { name } of await listOrNothing(readOnlyFiles, parent)) {
    const spools = /^turnmeter(-|$)/.test(name) ? await otherSpools(readOnlyFiles, join(parent, name)) : []
    for (const { spool, health } of spools) states.push({ health, backlog: await spool.backlog() })
  }
  return states.sort((a, b) => lastHeard(b) - lastHeard(a))
}

/** Sends an export with no points in it, so that a test never counts as spend. */
export async function testExport(destination: Destination): Promise<Finding> {
  const outcome = await exportTo(post, destination, [], Date.now())
  const url = shownUrl(destination.url)
  if (outcome.kind === 'accepted') return ok('Export', `${url} took a test export.`)
  return problem('Export', `A test export to ${url} failed: ${outcome.problem.error}.`, outcome.problem.fix)
}

/** For a destination that only the mod can reach. It tests the way as it starts, unless it has just done so. */
export function exportSeenByMod(destination: Destination, spools: readonly SpoolState[]): Finding {
  const url = shownUrl(destination.url)
  const { failingSince, lastProblem, lastSuccessAt } = spools.find(({ health }) => health.url === url)?.health ?? {}
  if (failingSince !== undefined && lastProblem) {
    return problem('Export', `The mod's export to ${url} failed: ${lastProblem.error}.`, lastProblem.fix)
  }
  if (lastSuccessAt === undefined) {
    return note('Export', `The mod has not tried ${url} yet.`, 'Start Claude Code, and run /turnmeter status.')
  }
  return ok('Export', `${url} took the mod's export ${duration(Date.now() - lastSuccessAt)} ago.`)
}

export function backlogFindings(destination: Destination | undefined, spools: readonly SpoolState[]): Finding[] {
  const findings = spools.flatMap(({ health: { url }, backlog: { batches, oldest } }): Finding[] => {
    if (oldest === undefined) return []
    const ageMs = Date.now() - oldest
    const text = `${plural(batches, 'batch', 'batches')} for ${url ?? 'a destination'}, the oldest ${duration(ageMs)} old.`
    const limit = `Batches are dropped after ${MAX_AGE_DAYS} days.`
    if (!destination || (url !== undefined && url !== shownUrl(destination.url))) {
      return [
        note('Backlog', text, `If that address was a slip, /turnmeter adopt sends them to the present one. ${limit}`),
      ]
    }
    const fix = `Once the export works, any Claude Code session sends them. ${limit}`
    return [ageMs > STUCK_MS ? problem('Backlog', text, fix) : note('Backlog', text)]
  })
  return findings.length > 0 ? findings : [ok('Backlog', 'None.')]
}
