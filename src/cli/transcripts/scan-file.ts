import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { TEAMMATE } from '../../core/tool-call.ts'
import { type Checkpoint, fingerprintOf, MIN_RESUMED_BYTES } from './checkpoint.ts'
import { metaPath, unreadable } from './files.ts'
import { readLines } from './lines/lines.ts'
import { parseRow } from './lines/parse.ts'
import { skim } from './lines/skim.ts'
import { ResponseSkimmer } from './lines/skim-response.ts'
import { LoopSorter } from './rows/loop-sorter.ts'
import { nameIn } from './rows/row.ts'
import { RowReader } from './rows/row-reader.ts'
import type { Scan } from './scan.ts'

function typeInMeta(transcript: string): string | undefined {
  try {
    const meta = JSON.parse(new TextDecoder().decode(readFileSync(metaPath(transcript))))
    // A teammate's `agentType` is the name that the model gave it.
    return meta.taskKind === 'in_process_teammate' ? (nameIn(meta.customAgentType) ?? TEAMMATE) : nameIn(meta.agentType)
  } catch {
    // Older versions write none, and the call that started the subagent names its type too.
    return undefined
  }
}

function withLine(skipped: Scan['skipped'], reason: 'broken' | 'too_long', line: number): Scan['skipped'] {
  if (!skipped.some((entry) => entry.reason === reason)) return [...skipped, { reason, lines: 1, firstLine: line }]
  return skipped.map((entry) => (entry.reason === reason ? { ...entry, lines: (entry.lines ?? 0) + 1 } : entry))
}

/**
 * Reads one transcript, from `start` on where that is enough. `build` stands for this version of the reader.
 * Whatever cannot be read is noted in the scan, and the rest still counts.
 */
export function scanFile(path: string, build = 0, start?: Checkpoint): Scan {
  const stem = basename(path, '.jsonl')
  const agentId = /^agent-(.+)/.exec(stem)?.[1]
  const session = /([^\\/]+)[\\/]subagents[\\/]/.exec(path)?.[1] ?? stem
  const loops = new LoopSorter({ session, agentId })
  const reader = new RowReader(loops, start)
  const responses = new ResponseSkimmer()
  let skipped = start?.skipped ?? []
  let marked: Pick<Checkpoint, 'offset' | 'line' | 'skipped'> | undefined

  function line(bytes: Buffer, from: number, end: number, number: number, offset: number, latin1: string): void {
    try {
      // Skimming does not pick up the working directory, which the first rows give.
      const maySkim = reader.cwd !== undefined
      const response = maySkim ? responses.skim(latin1) : undefined
      const skimmed = maySkim && !response ? skim(latin1) : undefined
      if (skimmed === 'needless' || (skimmed && reader.readResult(skimmed))) return
      const row = response ?? parseRow(bytes, from, end)
      if (row) reader.read(row, number)
      if (reader.markedLine === number) marked = { offset, line: number, skipped }
    } catch {
      skipped = withLine(skipped, 'broken', number)
    }
  }

  let [to, fingerprint] = [0, 0]
  try {
    if (start && start.fingerprint !== fingerprintOf(path, start.offset, build)) return scanFile(path, build)
    to = readLines(path, { line, tooLong: (number) => (skipped = withLine(skipped, 'too_long', number)) }, start)
    if (start && reader.refersBack) return scanFile(path, build)
    if (marked && to >= MIN_RESUMED_BYTES) fingerprint = fingerprintOf(path, marked.offset, build)
  } catch (error) {
    skipped = [...skipped, ...unreadable(path, error).map(({ reason, code }) => ({ reason, code }))]
  }
  const { tables, state } = reader.finish()
  const own = tables.loops.find((loop) => loop.agentId === agentId)
  if (own) loops.learnType(own.session, agentId, typeInMeta(path), true)
  const { hostTotals, pullRequests, cwd } = reader
  const checkpoint =
    fingerprint > 0 && marked && marked.line === state?.line ? { ...state, ...marked, fingerprint } : undefined
  return {
    ...tables,
    agents: loops.agents,
    hostTotals,
    pullRequests,
    cwd,
    skipped,
    from: start?.offset ?? 0,
    to,
    checkpoint,
  }
}
