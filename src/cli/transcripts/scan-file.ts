import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { TEAMMATE } from '../../core/tool-call.ts'
import { metaPath, type Skipped, unreadable } from './files.ts'
import { readLines } from './lines/lines.ts'
import { parseRow } from './lines/parse.ts'
import { skim } from './lines/skim.ts'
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

/** Reads one transcript. Whatever cannot be read is noted in the scan, and the rest still counts. */
export function scanFile(path: string): Scan {
  const stem = basename(path, '.jsonl')
  const agentId = /^agent-(.+)/.exec(stem)?.[1]
  const session = /([^\\/]+)[\\/]subagents[\\/]/.exec(path)?.[1] ?? stem
  const loops = new LoopSorter({ session, agentId })
  const reader = new RowReader(loops)
  const skipped: Skipped[] = []

  function skip(reason: Skipped['reason'], line: number): void {
    const known = skipped.find((entry) => entry.reason === reason)
    if (known) known.lines = (known.lines ?? 0) + 1
    else skipped.push({ path, reason, lines: 1, firstLine: line })
  }

  function line(bytes: Buffer, start: number, end: number, number: number): void {
    try {
      // Skimming does not pick up the working directory, which the first rows give.
      const skimmed = reader.cwd === undefined ? undefined : skim(bytes, start, end)
      if (skimmed === 'needless' || (skimmed && reader.readResult(skimmed))) return
      const row = parseRow(bytes, start, end)
      if (row) reader.read(row, number)
    } catch {
      skip('broken', number)
    }
  }

  try {
    readLines(path, { line, tooLong: (number) => skip('too_long', number) })
  } catch (error) {
    skipped.push(...unreadable(path, error))
  }
  const packed = reader.finish()
  const own = packed.loops.find((loop) => loop.agentId === agentId)
  if (own) loops.learnType(own.session, agentId, typeInMeta(path), true)
  const { hostTotals, pullRequests, cwd } = reader
  return { ...packed, agents: loops.agents, hostTotals, pullRequests, cwd, skipped }
}
