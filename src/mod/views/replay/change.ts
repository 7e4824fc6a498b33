import type { ToolCallResult } from 'claude-code'
import { toolOutcome } from '../../meter/tool-meter.ts'
import { type Diff, diffOf, type Hunk, hunksOf } from './diff.ts'

type Replacement = { old_string?: unknown; new_string?: unknown }

/** A call of one of the editing tools. Its arguments are whatever the model wrote. */
export type EditCall = Replacement & {
  tool: string
  tool_use_id?: string | undefined
  agentId?: string | undefined
  file_path?: unknown
  notebook_path?: unknown
  content?: unknown
  new_source?: unknown
  edit_mode?: unknown
  edits?: unknown
}

/** The fields of the editing tools' results that tell what happened. */
type Report = {
  type?: string
  content?: string
  originalFile?: string | null
  structuredPatch?: Hunk[]
  old_source?: string
  new_source?: string
  edit_mode?: string
  error?: string
  staged?: boolean
  userModified?: boolean
}

export type Verdict = { status: 'applied' | 'denied' | 'failed'; reason?: string | undefined }

const MAX_REASON = 200

const text = (value: unknown): string => (typeof value === 'string' ? value : '')
const noted = (diff: Diff, note: string): Diff => ({ ...diff, notes: [note, ...diff.notes] })

export function pathOf(call: EditCall): string {
  return text(call.file_path ?? call.notebook_path)
}

export function replacesText({ tool }: EditCall): boolean {
  return tool === 'Edit' || tool === 'MultiEdit'
}

/** `result` is absent when the call threw. */
export function verdictOf(result: ToolCallResult | undefined): Verdict {
  const outcome = toolOutcome(result)
  const report = result?.result as Report | undefined
  if (outcome === 'ok' && report?.staged) return { status: 'denied', reason: 'Held for review, and not written.' }
  if (outcome === 'ok' && !report?.error) return { status: 'applied' }
  const said = result?.deny ?? report?.error ?? result?.text ?? 'Interrupted.'
  // What follows the first sentence is addressed to the model.
  const [reason] = said
    .slice(0, MAX_REASON)
    .replace(/<\/?tool_use_error>/g, '')
    .split(/\n|(?<=\.) /)
  return { status: outcome === 'denied' ? 'denied' : 'failed', reason }
}

/** What the tool reports that it did, which is what the person accepted and not always what the model asked for. */
export function appliedDiff(call: EditCall, result: unknown): Diff {
  const report = (result ?? {}) as Report
  if (call.tool === 'NotebookEdit') {
    const after = report.edit_mode === 'delete' ? '' : text(report.new_source)
    return noted(diffOf(hunksOf(text(report.old_source), after)), 'Lines are numbered within the cell.')
  }
  if (report.type === 'create') return noted(diffOf(hunksOf('', text(report.content))), 'New file.')
  const hunks = report.structuredPatch ?? []
  if (hunks.length === 0 && report.originalFile !== text(report.content ?? report.originalFile)) {
    return { source: '', notes: ['Claude Code made no diff: the file or the change is too large.'] }
  }
  return report.userModified ? noted(diffOf(hunks), 'You changed this before you accepted it.') : diffOf(hunks)
}

/** What a call that was not applied asked for. `file` only places it: none of the file's own text is shown. */
export function proposedDiff(call: EditCall, file = ''): Diff {
  if (!replacesText(call)) {
    if (call.edit_mode === 'delete') return { source: '', notes: ['It would have deleted a cell.'] }
    return noted(diffOf(hunksOf('', text(call.content ?? call.new_source))), 'This is all of the proposed text.')
  }
  const replacements: Array<Replacement | null> = Array.isArray(call.edits) ? call.edits : [call]
  const lines = file.replaceAll('\r\n', '\n')
  let isPlaced = true
  const hunks = replacements.flatMap((replacement) => {
    const before = text(replacement?.old_string)
    const at = lines.indexOf(before)
    isPlaced &&= at >= 0
    return hunksOf(before, text(replacement?.new_string), lines.slice(0, Math.max(0, at)).split('\n').length)
  })
  return isPlaced ? diffOf(hunks) : noted(diffOf(hunks), 'Lines are numbered within the proposed text.')
}
