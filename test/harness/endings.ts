// Sessions whose requests end in every way that they can, drawn from a seed.
import { bash, subagent } from './conversation.ts'
import { seeded } from './workload.ts'

const PLACES = ['start', 'thinking', 'text', 'tool_use', 'end']
const TYPES = ['Explore', 'general-purpose', 'Plan']
/** Each ending that must come up, in some order. */
const TURNS = [
  ...PLACES.flatMap((place) => [`esc ${place}`, `drop ${place}`]),
  'overloaded',
  'fallback',
  'subagents',
  'esc subagent',
  'compact',
  'plain',
]
const RUNS = [
  ['--max-budget-usd', '0.3'],
  ['--max-turns', '2'],
]

/** The type of the subagent that a bill is for, or `main`. */
export const agentOf = ({ first }) => TYPES.find((type) => first.startsWith(`task for ${type}`)) ?? 'main'

/** Answers the model's script, and `play`, which takes a machine through all the endings. */
export function mixOfEndings(seed) {
  const random = seeded(seed)
  const count = (most) => 1 + Math.floor(random() * most)
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item)
  // Whole tokens, so that no estimate is rounded.
  const words = () => 'words '.repeat(count(200))
  const usage = () => ({ input: count(900), output: count(900), read: count(60_000), write: count(30_000) })
  const long = () => ({ thinking: words(), text: words(), tools: [bash('pwd')], usage: usage() })
  const overloaded = { status: 529, headers: { 'retry-after-ms': '1' } }
  /** What the main loop's next requests get. Any further one gets a plain answer. */
  let plan = []
  let isOverloaded = false

  function script({ first, model, step, isCompaction }) {
    if (isCompaction) return { text: '<summary>So far.</summary>', usage: usage() }
    if (first.includes('held')) return { ...long(), holdAt: random.pick(PLACES.slice(0, 3)) }
    if (agentOf({ first }) !== 'main')
      return step < 2 ? { ...long(), dropAt: random() < 0.3 ? 'thinking' : undefined } : { usage: usage() }
    if (isOverloaded && model.includes('opus')) return overloaded
    return plan.shift() ?? { usage: usage() }
  }

  const delegate = (task, type) =>
    subagent(`task for ${type} ${task}`, type, {
      run_in_background: false,
      model: random.pick(['haiku', 'sonnet', undefined]),
    })

  function planOf([kind, place]) {
    if (place === 'subagent') return [{ tools: [delegate('held', random.pick(TYPES))], usage: usage() }]
    if (kind === 'subagents') return [{ tools: TYPES.map((type) => delegate('work', type)), usage: usage() }]
    const last = { esc: { ...long(), holdAt: place }, drop: { ...long(), dropAt: place }, overloaded }[kind]
    return [...Array.from({ length: count(3) - 1 }, long), ...(last ? [last] : [])]
  }

  async function play(dev) {
    const session = dev.converse(['--fallback-model', 'sonnet'])
    const interrupt = () => session.control({ subtype: 'interrupt' })
    dev.api.events.on('held', interrupt)
    for (const turn of ['plain', ...shuffled(TURNS)]) {
      plan = planOf(turn.split(' '))
      isOverloaded = turn === 'fallback'
      await session.say(turn === 'compact' ? '/compact' : 'go on')
    }
    await session.end()
    dev.api.events.off('held', interrupt)
    isOverloaded = false
    for (const limit of RUNS) {
      plan = Array.from({ length: 50 }, long)
      await dev.run(['-p', 'go', ...limit])
    }
  }

  return { script, play }
}
