import { messageOf } from '../core/format/text.ts'
import { hash } from '../core/hash.ts'
import {
  DRAFT_ENDING,
  JOURNAL_FOLDER,
  JOURNAL_VERSION,
  type JournalCall,
  type JournalPage,
  type JournalRequest,
  journalDay,
  type Workplace,
} from '../core/journal.ts'
import { MAIN } from '../core/request.ts'
import { repositoryName } from '../core/settings/repository.ts'
import type { ToolCall } from '../core/tool-call.ts'
import type { StatusRow } from '../export/status.ts'
import type { Host } from './host.ts'
import type { Entry } from './meter/entry.ts'

/** A record that is on no page yet. A call is of the session that is open when it is written. */
export type Unwritten = { session: string; request: JournalRequest } | { call: JournalCall }

type OpenPage = { path: string; page: JournalPage }

const WRITE_AFTER_MS = 1000
/** A page is written whole each time, so it is kept short. */
const PAGE_RECORDS = 200
/** While the disk refuses, the oldest are dropped past this. */
const MOST_UNWRITTEN = 2000

function roomIn({ requests, calls }: JournalPage): number {
  return PAGE_RECORDS - requests.length - calls.length
}

/** Leaves out what is false, empty or zero, but for token counts and dollars. */
function briefly(name: string, value: unknown): unknown {
  const isEmpty = value === false || (name === 'serverTools' && `${value}` === '') || (name === 'webSearches' && !value)
  return isEmpty ? undefined : value
}

/** Writes each request and tool call to the local journal, a moment after it, and never while the turn waits. */
export class Journal {
  readonly unwritten: Unwritten[] = []
  private readonly writer = Math.random().toString(36).slice(2)
  private made = 0
  private open: OpenPage | undefined
  private folder: string | undefined
  private failure: string | undefined
  private timer: { cancel(): void } | undefined
  private writing: Promise<void> = Promise.resolve()

  constructor(
    private readonly host: Host,
    private readonly isOn: boolean,
    private readonly configFolder: () => Promise<string>,
    /** Saves `unwritten` for the next copy of the mod. Answers false once that copy has taken over. */
    private readonly keep: () => Promise<boolean>,
    private readonly fault: (error: unknown) => void,
  ) {}

  inherit(unwritten: readonly Unwritten[] = []): void {
    for (const record of unwritten) this.add(record)
  }

  entry(entry: Entry): void {
    const { id, sentAt, at, modelId, askedModelId, source, outcome, tokens, effort, serverTools, webSearches } = entry
    const { isFast, isUsOnly, isRegional, hostUsd, isHostGuess, compaction, rebuild, plan, limits, turnId, loop } =
      entry
    const agent = loop.agentId === MAIN ? {} : { agentId: loop.agentId, agentType: loop.agentType }
    const turn = turnId === undefined ? undefined : hash(turnId) >>> 2
    // biome-ignore format: named one by one, so that nothing else of an entry can reach the disk
    const request = {
      key: this.nextKey(), id, sentAt, at, ...agent, turn, modelId, askedModelId, source, outcome, tokens, effort,
      serverTools, webSearches, isFast, isUsOnly, isRegional, hostUsd, isHostGuess, plan, limits, rebuild, compaction,
    }
    this.add({ session: loop.session, request })
  }

  toolCall({ tool, kind, target, outcome, resultSize }: ToolCall): void {
    this.add({ call: { key: this.nextKey(), at: this.host.now(), tool, kind, target, outcome, resultSize } })
  }

  /** Resolves once all so far is on disk, or has failed to get there. */
  flush(): Promise<void> {
    this.timer?.cancel()
    this.timer = undefined
    this.writing = this.writing
      .then(() => this.write())
      .catch((error) => {
        this.failure = messageOf(error)
        this.fault(error)
      })
    return this.writing
  }

  status(): StatusRow {
    if (!this.isOn) return ['Journal', 'off, by the history option']
    return ['Journal', this.failure ? `not being kept (${this.failure})` : 'kept on this machine']
  }

  private nextKey(): number {
    return hash(`${this.writer} ${this.made++}`)
  }

  private add(record: Unwritten): void {
    if (!this.isOn) return
    if (this.unwritten.push(record) > MOST_UNWRITTEN) this.unwritten.shift()
    this.timer ??= this.host.after(WRITE_AFTER_MS, () => void this.flush())
  }

  private async write(): Promise<void> {
    const due = new Set(this.unwritten)
    if (due.size === 0) return
    const { host } = this
    const [isCurrent, config, current, directory, copy, entrypoint] = await Promise.all([
      // A copy that has been replaced writes nothing, as the new one records the same again.
      this.keep().catch(() => true),
      this.configFolder(),
      host.sessionId(),
      host.root(),
      host.workingCopy().catch(() => null),
      host.isInteractive ? undefined : host.entrypoint(),
    ])
    if (!isCurrent) return
    this.folder = `${config}/${JOURNAL_FOLDER}`
    const root = copy ? (copy.mainRoot ?? copy.root) : undefined
    const workplace = { directory, root, repository: copy?.remote ? repositoryName(copy) : undefined, entrypoint }
    const sessionOf = (record: Unwritten): string => ('call' in record ? current : record.session)

    for (const first of due) {
      const { path, page } = this.pageFor(sessionOf(first), workplace)
      const taken = [...due].filter((record) => sessionOf(record) === page.session).slice(0, roomIn(page))
      for (const record of taken) {
        if ('call' in record) page.calls.push(record.call)
        else page.requests.push({ ...record.request, branch: copy?.branch ?? undefined })
        due.delete(record)
      }
      await host.files.write(path + DRAFT_ENDING, JSON.stringify(page, briefly))
      await host.files.rename(path + DRAFT_ENDING, path)
      this.open = { path, page }
      this.unwritten.splice(0, Infinity, ...this.unwritten.filter((record) => !taken.includes(record)))
    }
    this.failure = undefined
  }

  /** A copy of the open page if it can take more of this session today, and else a new one. */
  private pageFor(session: string, workplace: Workplace): OpenPage {
    const day = `${this.folder}/${journalDay(this.host.now())}/`
    const { path = '', page } = this.open ?? {}
    if (
      page?.session === session &&
      page.directory === workplace.directory &&
      path.startsWith(day) &&
      roomIn(page) > 0
    ) {
      return { path, page: { ...page, requests: [...page.requests], calls: [...page.calls] } }
    }
    const fresh = { version: JOURNAL_VERSION, session, ...workplace, requests: [], calls: [] }
    return { path: `${day}${this.writer}-${this.made++}.json`, page: fresh }
  }
}
