// A family's sums as one flat list of JSON values, which takes a fraction of the time of objects to parse.
import { PARTS, type Part, type Parts } from '../../../core/price/parts.ts'
import type { PastReading } from '../records/records.ts'
import type { CallSum, Sum, Sums } from '../sums.ts'

/** JSON has null for what is absent. */
export type Packed = readonly unknown[]

type Codec<Item> = { pack(items: readonly Item[]): Packed; unpack(values: Packed, into: Item[]): void }

const PART_NAMES = Object.keys(PARTS) as Part[]

/** Answers the values one after another, as whatever type is wanted. */
class Values {
  private at = 0
  constructor(private readonly values: Packed) {}

  get hasMore(): boolean {
    return this.at < this.values.length
  }

  next<Value>(): Value {
    return (this.values[this.at++] ?? undefined) as Value
  }
}

// biome-ignore format: each is laid out as the other reads it
const requests: Codec<Sum> = {
  pack: (sums) => sums.flatMap(({ loop, spend, spend: { tokens }, rebuilds, parts, ...sum }) => [
    sum.day, sum.lastAt, loop.session, loop.agentId, loop.agentType, loop.project, loop.branch, loop.path,
    sum.model, sum.source, sum.skill, sum.isSkillGuessed, sum.isRemainder, sum.pullRequest,
    spend.usd, spend.priced, spend.unpriced, spend.requests,
    tokens.input, tokens.output, tokens.cacheRead, tokens.cacheCreation, tokens.cacheCreation1h,
    rebuilds.usd, rebuilds.priced, rebuilds.unpriced, rebuilds.rebuilds, rebuilds.tokens,
    Object.keys(parts).length,
    ...Object.entries(parts).flatMap(([part, cost]) => [PART_NAMES.indexOf(part as Part), cost.usd, cost.priced, cost.unpriced]),
  ]),
  unpack(values, into) {
    for (const all = new Values(values); all.hasMore; ) {
      const parts: Parts = {}
      into.push({
        day: all.next(), lastAt: all.next(),
        loop: { session: all.next(), agentId: all.next(), agentType: all.next(), project: all.next(), branch: all.next(), path: all.next() },
        model: all.next(), source: all.next(), skill: all.next(), isSkillGuessed: all.next(), isRemainder: all.next(), pullRequest: all.next(),
        spend: {
          usd: all.next(), priced: all.next(), unpriced: all.next(), requests: all.next(),
          tokens: { input: all.next(), output: all.next(), cacheRead: all.next(), cacheCreation: all.next(), cacheCreation1h: all.next() },
        },
        rebuilds: { usd: all.next(), priced: all.next(), unpriced: all.next(), rebuilds: all.next(), tokens: all.next() },
        parts,
      })
      for (let left = all.next<number>(); left > 0; left--) {
        parts[PART_NAMES[all.next<number>()] as Part] = { usd: all.next(), priced: all.next(), unpriced: all.next() }
      }
    }
  },
}

/** A name that is the same as in the sum before is left out. */
// biome-ignore format: each is laid out as the other reads it
const calls: Codec<CallSum> = {
  pack: (sums) => sums.flatMap(({ calls: { ok, error, denied, resultSize }, ...sum }, index) => [
    ...(['day', 'session', 'project', 'kind'] as const).map((name) => (sum[name] === sums[index - 1]?.[name] ? 0 : sum[name])),
    sum.tool, sum.target === sum.tool ? 0 : sum.target, ok, error, denied, resultSize,
  ]),
  unpack(values, into) {
    let last = {} as CallSum
    for (const all = new Values(values); all.hasMore; into.push(last)) {
      last = {
        day: all.next<string>() || last.day, session: all.next<string>() || last.session,
        project: all.next<string>() || last.project, kind: all.next<CallSum['kind']>() || last.kind,
        tool: all.next(), target: all.next(),
        calls: { ok: all.next(), error: all.next(), denied: all.next(), resultSize: all.next() },
      }
      last.target ||= last.tool
    }
  },
}

// biome-ignore format: each is laid out as the other reads it
const readings: Codec<PastReading> = {
  pack: (all) => all.flatMap(({ session, kind, percent, resetsAt, sentAt, at }, index) => [
    session === all[index - 1]?.session ? null : session, kind, percent, resetsAt, sentAt, at,
  ]),
  unpack(values, into) {
    let session = ''
    for (const all = new Values(values); all.hasMore; ) {
      session = all.next<string | undefined>() ?? session
      into.push({ session, kind: all.next(), percent: all.next(), resetsAt: all.next(), sentAt: all.next(), at: all.next() })
    }
  },
}

export const CODECS: { [Kind in keyof Sums]: Codec<Sums[Kind][number]> } = { requests, calls, readings }
