import { readFileSync } from 'node:fs'
import { JOURNAL_VERSION, type JournalCall, type JournalPage, type JournalRequest } from '../../core/journal.ts'
import { emptyRequest, MAIN, UNKNOWN } from '../../core/request.ts'
import { AutoMap } from '../auto-map.ts'
import { unreadable } from './files.ts'
import { tokensInBytes } from './rows/row.ts'
import { type LoopName, RANK, type Scan } from './scan.ts'
import { type CallRow, pack, type RequestRow } from './tables.ts'

export function readJournalPage(path: string): JournalPage {
  return JSON.parse(new TextDecoder().decode(readFileSync(path)))
}

function scanOf({ session, directory, root, repository, requests, calls }: JournalPage): Partial<Scan> {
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
  const empty = { ...emptyRequest({ session, agentId: MAIN, agentType: MAIN }, 0), ...unknowns }
  const tables = pack(
    requests.map((request): RequestRow => {
      return { ...empty, sentAt: request.at, ...request, turnLine: request.turn ?? 0, ...rowOf(request) }
    }),
    calls.map((call): CallRow => ({ ...call, line: 0, resultTokens: tokensInBytes(call.resultSize), ...rowOf(call) })),
  )
  return { ...tables, agents, workplace: { directory, root, repository } }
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
