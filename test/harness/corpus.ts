// Transcripts in bulk, for benchmarks. The mix of rows and their sizes follow public transcripts of Claude Code
// 1.0 to 2.1: per megabyte, about 80 requests, 90 tool calls and 4 files, with half of the bytes in tool results.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { DAY_MS } from '../../src/core/time.ts'
import { conversation, jsonl, passOf, toolUse } from './transcript.ts'

const MODELS = [
  'claude-opus-4-6',
  'claude-opus-4-7',
  'claude-opus-4-7',
  'claude-sonnet-4-6',
  'claude-haiku-4-5-20251001',
]
const TOOLS = 'Bash Bash Bash Bash Read Read Edit Edit Grep Write WebFetch mcp__github__get_issue'.split(' ')

// Real code and prose, with their quotes, backslashes and line ends.
const commander = dirname(createRequire(import.meta.url).resolve('commander'))
const CODE = readFileSync(join(commander, 'lib/command.js'), 'utf8').replaceAll("'", '"').repeat(3)
const PROSE = readFileSync(join(commander, 'Readme.md'), 'utf8').replaceAll(' - ', ' — ').repeat(6)
const BASE64 = Buffer.from(CODE.repeat(3)).toString('base64')

/** Writes about `bytes` of transcripts from the last 90 days into a config folder. The seed fixes all but the ids. */
export function writeCorpus(folder, bytes, seed = 1) {
  const random = () => {
    seed = (seed * 48271) % 2147483647
    return seed / 2147483647
  }
  const pick = (list) => list[Math.floor(random() * list.length)]
  /** Most are small, and a few are many times the mean. */
  const around = (mean) => Math.ceil(mean * 0.5 * Math.log(1 - random()) ** 2)
  const cut = (text, mean) => text.substr(Math.floor(random() * 20_000), around(mean))
  const total = { bytes: 0, files: 0, requests: 0, toolCalls: 0 }

  function save(path, text) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
    total.bytes += Buffer.byteLength(text)
  }

  function prompt(talk) {
    talk.wait(around(240_000))
    talk.rows.push({ type: 'file-history-snapshot', messageId: talk.session, snapshot: { files: cut(CODE, 700) } })
    if (random() < 0.05) talk.slash(pick(['review', 'ship', 'tools:commit']))
    else if (random() > 0.012) talk.user(cut(PROSE, 700))
    else talk.user([{ type: 'image', source: { type: 'base64', data: BASE64.slice(0, 550_000) } }])
    talk.add({ attachment: { type: 'task_reminder', content: cut(PROSE, 4500) }, type: 'attachment' })
    for (const type of ['last-prompt', 'permission-mode', 'ai-title']) talk.rows.push({ type, sessionId: talk.session })
  }

  function step(talk, cache, model, calls) {
    const growth = around(1500)
    const isLost = random() < 0.03
    const usage = {
      input: 3,
      output: around(400),
      read: isLost ? 0 : cache.size,
      write: growth + (isLost ? cache.size : 0),
    }
    cache.size = (cache.size + growth) % 190_000
    const blocks = [
      ...(random() < 0.33 ? [{ type: 'thinking', thinking: cut(PROSE, 600), signature: cut(BASE64, 1200) }] : []),
      ...(random() < 0.5 || calls.length === 0 ? [{ type: 'text', text: cut(PROSE, 250) }] : []),
      ...calls,
    ]
    const iterations = [passOf(usage)]
    talk.reply(usage, { model, blocks, extraUsage: { iterations, speed: 'standard' } })
    total.requests++
    total.toolCalls += calls.length
  }

  function runTool(talk, call) {
    if (random() < 0.8) talk.add({ type: 'progress', data: { type: 'hook_progress', command: cut(CODE, 300) } })
    const text = cut(CODE, call.name === 'Read' ? 5500 : 1000)
    const toolUseResult = call.name === 'Edit' ? { originalFile: cut(CODE, 7000) } : { stdout: text, stderr: '' }
    talk.result(call, text, { isError: call.name === 'Bash' ? random() < 0.08 : undefined, toolUseResult })
  }

  function converse(setup, requests) {
    const talk = conversation(setup)
    const [cache, model] = [{ size: 15_000 }, pick(MODELS)]
    const tool = () => toolUse(pick(TOOLS), { command: cut(CODE, 550) })
    prompt(talk)
    for (let made = 0; made < requests; made++) {
      if (!setup.agentId && random() < 0.035) {
        const call = toolUse('Agent', { subagent_type: pick(['Explore', 'Plan']), prompt: cut(PROSE, 900) })
        const agentId = `a${call.id.slice(-16)}`
        step(talk, cache, model, [call])
        const child = converse({ ...setup, session: talk.session, at: talk.state.now, agentId }, around(6))
        save(child.path.replace('.jsonl', '.meta.json'), JSON.stringify({ agentType: call.input.subagent_type }))
        talk.result(call, [{ type: 'text', text: cut(PROSE, 2000) }], { toolUseResult: { agentId } })
        continue
      }
      const isEnd = !setup.agentId && random() < 0.12
      const calls = isEnd ? [] : random() < 0.25 ? [tool(), tool()] : [tool()]
      step(talk, cache, model, calls)
      for (const call of calls) runTool(talk, call)
      if (isEnd) prompt(talk)
    }
    save(talk.path, jsonl(talk.rows))
    total.files++
    return talk
  }

  const now = Date.now()
  while (total.bytes < bytes) {
    const at = now - (0.5 + 89 * (1 - total.bytes / bytes)) * DAY_MS
    converse({ cwd: `/home/dev/project-${around(8)}`, at }, around(36))
  }
  return total
}
