// Goes through each conversation once, and charges every request's prompt to the items and tool results in it.
import { basename } from 'node:path'
import { MAIN } from '../../../core/request.ts'
import { promptTokens, tokenCount } from '../../../core/tokens.ts'
import { compactionBefore, isStep, noPast, remember, USUAL_SIZES } from '../../../core/what-if/past.ts'
import { AutoMap } from '../../auto-map.ts'
import { isToolCall } from '../../history/history.ts'
import type { PastCall, Place } from '../../history/records/records.ts'
import type { Priced } from '../../history/sums.ts'
import type { Query } from '../../report/query.ts'
import type { Entry } from './entries.ts'
import type { Item, Items } from './items.ts'
import { type Listing, ListingReader } from './listings.ts'
import { chargeDefinitions, FREE, type Load, PromptLayers, pricesOf } from './prompt-layers.ts'
import { limitFor, type ResultLimit } from './result-limits.ts'

type Results = { calls: number; tokens: number; usd: number }

/** The results of one tool or MCP server. `long` are those that its limit would have cut. */
type Tool = { name: string; isMcp: boolean; limit: ResultLimit | undefined; short: Results; long: Results }

export type Weighed = {
  tools: Tool[]
  /** The period's requests in those conversations whose transcript says what they carried, oldest first. */
  listed: Priced[]
}

/** Answers, for times that only go forward, the events before each that it has not answered yet. */
function feedOf<Event extends { at: number }>(events: readonly Event[]): (until: number) => Event[] {
  let next = 0
  return (until) => {
    const from = next
    while (next < events.length && (events[next] as Event).at < until) next++
    return events.slice(from, next)
  }
}

/** Some versions keep a subagent's rows in its parent's file, whose listings are not the subagent's. */
function ownTranscript(steps: readonly Priced[]): string | undefined {
  return steps.findLast(({ loop: { path, agentId } }) => {
    return path !== '' && basename(path).startsWith('agent-') === (agentId !== MAIN)
  })?.loop.path
}

/** Answers a loop's tool calls, oldest first. Only one loop's are unpacked at a time. */
function callFinder({ history, filter }: Query, loops: ReadonlyArray<readonly Priced[]>): (step: Priced) => PastCall[] {
  const sessions = Number.isFinite(filter.since) ? new Set(loops.map(([first]) => `${first?.loop.session}`)) : undefined
  const rows = history.rows({ ...filter, since: -Infinity, sessions })
  const byLoop = new AutoMap<string, number[]>(() => [])
  const byPlace = new AutoMap((place: Place) => byLoop.of(loopKey(place)))
  rows.eachCall((call, row) => {
    if (isToolCall(call)) byPlace.of(call.loop).push(row)
  })
  return ({ loop }) =>
    byPlace
      .of(loop)
      .map(rows.call)
      .sort((a, b) => a.at - b.at)
}

const loopKey = ({ session, agentId }: Place): string => `${session} ${agentId}`

/** A result is estimated at four bytes a token, which for real code and logs is low, though seldom by more than this. */
const MOST_TIMES_ESTIMATE = 2

/** What to multiply the estimates of a step's new tokens by: they are what the prompt grew by, less the model's answer. */
function correction(before: Priced | undefined, step: Priced, estimated: number): number {
  if (!before || estimated === 0 || before.serverTools.length + step.serverTools.length > 0) return 1
  const grown = promptTokens(step.tokens) - tokenCount(before.tokens)
  return Math.min(Math.max(1, grown / estimated), MOST_TIMES_ESTIMATE)
}

/** The steps that are the first after a compaction. */
function afterCompactions(loop: readonly Priced[]): Set<Priced> {
  const [past, steps] = [noPast(USUAL_SIZES), new Set<Priced>()]
  for (const request of loop) {
    if (isStep(request) && compactionBefore(request, past)) steps.add(request)
    remember(past, request)
  }
  return steps
}

class Weigher {
  readonly tools = new Map<string, Tool>()

  constructor(
    private readonly query: Query,
    private readonly items: Items,
  ) {}

  weighLoop(loop: readonly Priced[], calls: readonly PastCall[], listings: readonly Listing[]): void {
    const [steps, compacted] = [loop.filter(isStep), afterCompactions(loop)]
    const [callsBefore, listingsBefore] = [feedOf(calls), feedOf(listings)]
    const layers = new PromptLayers()
    const most = new Map<Item, number>()
    let [inConversation, defined] = [new Map<Item, number>(), new Map<Item, number>()]
    for (const [index, step] of steps.entries()) {
      const news = listingsBefore(step.at)
      // What came before a compaction is in its summary at most. A fork's file can start with several of its parent's.
      const kept = news.slice(news.findLastIndex(({ type }) => type === 'compacted') + 1)
      const added = this.byItem(kept.flatMap(({ type, entries }) => (type === 'added' ? entries : [])))
      const definitions = news.findLast(({ type }) => type === 'defined')
      if (definitions) defined = this.byItem(definitions.entries)
      const results = callsBefore(step.at)
      const sizes = [...results.map(({ resultTokens }) => resultTokens), ...added.values()]
      const times = correction(
        steps[index - 1],
        step,
        sizes.reduce((sum, size) => sum + size, 0),
      )
      let loads = results.map((call) => this.resultOf(call, times))
      if (compacted.has(step)) {
        layers.clear()
        inConversation = new Map()
        loads = []
      }
      for (const [account, tokens] of added) {
        loads.push({ account, tokens })
        inConversation.set(account, (inConversation.get(account) ?? 0) + tokens)
      }
      for (const item of news.length > 0 ? [...added.keys(), ...defined.keys()] : [])
        most.set(item, Math.max(most.get(item) ?? 0, (inConversation.get(item) ?? 0) + (defined.get(item) ?? 0)))

      const prices = step.at < this.query.filter.since ? FREE : pricesOf(step, this.query.book)
      layers.take(step, loads, prices)
      chargeDefinitions(defined, step.tokens, prices)
    }
    layers.clear()
    if (listings.length > 0) this.items.sawIn(steps[0] as Priced, most)
  }

  private byItem(entries: readonly Entry[]): Map<Item, number> {
    const tokens = new Map<Item, number>()
    for (const entry of entries) {
      const item = this.items.of(entry)
      tokens.set(item, (tokens.get(item) ?? 0) + entry.tokens)
    }
    return tokens
  }

  private resultOf(call: PastCall, times: number): Load {
    const { kind, resultTokens } = call
    const tokens = Math.round(resultTokens * times)
    const [name, isMcp] = [kind === 'mcp' ? call.target : call.tool, kind === 'mcp']
    const key = isMcp ? `mcp__${name}` : name
    let tool = this.tools.get(key)
    if (!tool) {
      const none = { calls: 0, tokens: 0, usd: 0 }
      tool = { name, isMcp, limit: limitFor(call), short: { ...none }, long: { ...none } }
      this.tools.set(key, tool)
    }
    const account = resultTokens > (tool.limit?.tokens ?? Infinity) ? tool.long : tool.short
    if (call.at >= this.query.filter.since) {
      account.calls++
      account.tokens += tokens
    }
    return { account, tokens }
  }
}

/** `loops` are whole from their start, since the period's requests carry what came before it. It fills `items`. */
export function weigh(query: Query, loops: ReadonlyArray<readonly Priced[]>, items: Items): Weighed {
  const [weigher, reader, callsOf] = [new Weigher(query, items), new ListingReader(), callFinder(query, loops)]
  const isInside = ({ at }: Priced): boolean => at >= query.filter.since
  const listed = loops.flatMap((loop) => {
    const steps = loop.filter(isStep)
    if (!steps.some(isInside)) return []
    const path = ownTranscript(steps)
    const listings = path === undefined ? [] : reader.read(path)
    weigher.weighLoop(loop, callsOf(steps[0] as Priced), listings)
    return listings.length > 0 ? loop.filter(isInside) : []
  })
  return { tools: [...weigher.tools.values()], listed: listed.sort((a, b) => a.at - b.at) }
}
