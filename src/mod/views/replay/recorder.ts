import type { ToolCallResult } from 'claude-code'
import { MAIN } from '../../../core/request.ts'
import { isMissing, within } from '../../../export/ports.ts'
import type { Session } from '../../session.ts'
import type { ViewHost } from '../host.ts'
import { markOf } from '../lines.ts'
import { appliedDiff, type EditCall, pathOf, proposedDiff, replacesText, verdictOf } from './change.ts'
import type { Edit, Turn } from './edit-log.ts'

/** The stamp of a file that is not there. */
export const ABSENT = 'absent'

/** The largest file that is read to find where a refused edit would have gone. */
const MAX_READ_BYTES = 2_000_000
const MAX_PATH = 4096
const DISK_WAIT_MS = 500

/** Answers undefined if the disk will not say. */
export function stampOf(session: Session, host: ViewHost, path: string): Promise<string | undefined> {
  return within(session.host, DISK_WAIT_MS, host.stat(path)).then(
    (stat) => stat && `${stat.size} ${stat.mtimeMs}`,
    (error) => (isMissing(error) ? ABSENT : undefined),
  )
}

function underRoot(path: string, root: string): string | undefined {
  const rest = path.slice(root.length)
  return path.startsWith(root) && /^[/\\]/.test(rest) && !/[/\\]\.\.(?:[/\\]|$)/.test(rest) ? rest.slice(1) : undefined
}

/** Describes a finished call. `stamping` is the stamp of a file that the tool was allowed to run on. */
export async function recordEdit(
  session: Session,
  host: ViewHost,
  turn: Turn,
  call: EditCall,
  result: ToolCallResult | undefined,
  stamping: Promise<string | undefined> | undefined,
): Promise<Edit> {
  const verdict = verdictOf(result)
  const isApplied = verdict.status === 'applied'
  const path = pathOf(call).slice(0, MAX_PATH)
  const name = underRoot(path, await host.root())
  // Merely looking at a refused path could do what it was refused for, such as reach a network share.
  const stamp = await (stamping ?? (name && stampOf(session, host, path)))
  const isSmall = Number.parseInt(stamp ?? '', 10) <= MAX_READ_BYTES
  const file =
    !isApplied && isSmall && replacesText(call)
      ? await within(session.host, DISK_WAIT_MS, session.host.files.read(path)).catch(() => undefined)
      : undefined
  const { agentId = MAIN } = call
  return {
    ...verdict,
    turn,
    tool: call.tool,
    agent: markOf({ agentId, agentType: session.meter.agents.typeOf(agentId) }).trim() || MAIN,
    path,
    name: name ?? path,
    diff: isApplied ? appliedDiff(call, result?.result) : proposedDiff(call, file),
    stamp,
  }
}
