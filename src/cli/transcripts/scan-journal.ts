import { readFileSync } from 'node:fs'
import { JOURNAL_VERSION, type JournalCall, type JournalPage, type JournalRequest } from '../../core/journal.ts'
import type { PlanReading } from '../../core/plan/reading.ts'
import { emptyRequest, MAIN, UNKNOWN } from '../../core/request.ts'
import { AutoMap } from '../auto-map.ts'
import { unreadable } from './files.ts'
import { isHeadless } from './headless.ts'
import { tokensInBytes } from './rows/row.ts'
import { type LoopName, RANK, type Scan } from './scan.ts'
import { type CallRow, pack, type RequestRow } from './tables.ts'

const isTime = (at: number): boolean => Number.isFinite(at) && !Number.isNaN(new Date(at).getTime())

export function readJournalPage(path: string): JournalPage {
  return JSON.parse(new TextDecoder().decode(readFileSync(path)))
}

function readingsOf({ limits = [], at, sentAt = at }: JournalRequest): PlanReading[] {
  return limits.map(({ kind, percent, resetsAt }) => {
    const isWhole = typeof kind === 'string' && Number.isFinite(percent) && percent >= 0
    if (!isWhole || ![sentAt, resetsAt ?? 0].every(isTime)) throw new SyntaxError('A reading has no level or time.')
    return { kind, percent, resetsAt: resetsAt ?? undefined, sentAt, at }
  })
}

function scanOf(page: JournalPage): Partial<Scan> {
  const { session, directory, root, repository, entrypoint, requests, calls } = page
  const agents: Scan['agents'] = []
  const loops = new AutoMap((agentId: string) => {
    return new AutoMap((branch: string | undefined): LoopName => ({ session, agentId, branch }))
  })

  function rowOf({ key, at, agentId = MAIN, agentType = UNKNOWN, branch }: JournalRequest | JournalCall) {
    if (!Number.isFinite(key + at) || typeof session !== 'string') throw new SyntaxError('A record has no key or time.')
    if (agentType !== UNKNOWN && !agents.some((agent) => agent.agentId === agentId)) {
      agents.push({ session, agentId, type: agentType, isOwn: false })
    }
    return { key, contentKey: key, rank: RANK.main, loop: loops.of(agentId).of(branch) }
  }

  const unknowns = { skill: undefined, isSkillGuessed: false, isOnVertex: false, rebuild: undefined }
  const empty = {
    ...emptyRequest({ session, agentId: MAIN, agentType: MAIN }, 0),
    ...unknowns,
    isHeadless: isHeadless(entrypoint),
  }
  const tables = pack(
    requests.map((request): RequestRow => {
      return { ...empty, sentAt: request.at, ...request, turnLine: request.turn ?? 0, ...rowOf(request) }
    }),
    calls.map((call): CallRow => ({ ...call, line: 0, resultTokens: tokensInBytes(call.resultSize), ...rowOf(call) })),
  )
  const readings = requests.flatMap(readingsOf)
  return { ...tables, agents, workplace: { directory, root, repository }, ...(readings.length > 0 && { readings }) }
}

/** Reads one page of the mod's journal. */
export function scanJournal(path: string): Scan {
  const empty: Scan = { ...pack([], []), agents: [], hostTotals: [], pullRequests: [], skipped: [], from: 0, to: 0 }
  try {
    const page = readJournalPage(path)
    return { ...empty, ...(page.version > JOURNAL_VERSION ? { skipped: [{ reason: 'newer' }] } : scanOf(page)) }
  } catch (error) {
    const isDamaged = (error as NodeJS.ErrnoException).code === undefined
    const skipped = isDamaged ? [] : unreadable(path, error).map(({ reason, code }) => ({ reason, code }))
    return { ...empty, skipped: isDamaged ? [{ reason: 'damaged' }] : skipped }
  }
}
