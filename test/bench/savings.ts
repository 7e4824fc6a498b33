// The series and bytes that the what-if metrics add, in sessions of the real Claude Code whose context grows.
import { gunzipSync, gzipSync } from 'node:zlib'
import { whole } from '../../src/core/format/numbers.ts'
import { bash, subagent } from '../harness/conversation.ts'
import { scoped } from '../harness/scoped.ts'
import { peer, printTable } from './peers.ts'

const SESSIONS = { 'One-shot': 1, '100 turns to 450k tokens, every tenth with a subagent': 100 }
const GROWTH = 2200

const isWhatIf = ({ name }) => name.includes('what_if')

function figuresOf(posts, isKept) {
  const series = new Set()
  let bytes = 0
  for (const post of structuredClone(posts)) {
    for (const scope of post.resourceMetrics.flatMap(({ scopeMetrics }) => scopeMetrics)) {
      scope.metrics = scope.metrics.filter(isKept)
      for (const { name, sum, gauge, exponentialHistogram } of scope.metrics) {
        for (const { attributes } of (sum ?? gauge ?? exponentialHistogram).dataPoints) {
          // The collector sums this one out.
          series.add(JSON.stringify([name, attributes.filter(({ key }) => key !== 'agent.id')]))
        }
      }
    }
    bytes += gzipSync(JSON.stringify(post)).length
  }
  return [series.size, bytes]
}

const rows = []
for (const [name, turns] of Object.entries(SESSIONS)) {
  await scoped(async (t) => {
    let context = 10_000
    const script = ({ first, prompt, step }) => {
      if (first === 'look') return { usage: { output: 300, write: 12_000 } }
      context += GROWTH
      const tools = step === 0 ? [prompt === 'delegate' ? subagent('look') : bash('pwd')] : undefined
      return { tools, usage: { output: 300, read: context - GROWTH, write: GROWTH } }
    }
    const { dev, collector } = await peer(t, 'turnmeter', { script })
    const session = dev.converse()
    for (let turn = 1; turn <= turns; turn++) await session.say(turn % 10 === 0 ? 'delegate' : 'go')
    await session.end()
    const posts = collector.bodies.filter(([encoding]) => encoding).map(([, body]) => JSON.parse(gunzipSync(body)))
    const [all, rest] = [figuresOf(posts, () => true), figuresOf(posts, (metric) => !isWhatIf(metric))]
    rows.push([name, ...[0, 1].flatMap((index) => [whole(rest[index]), whole(all[index] - rest[index])])])
  })
}
printTable([['Session', 'Other series', 'Added', 'Other bytes', 'Added'], ...rows])
