// Writes transcript rows with their keys in Claude Code's own order, which the command's fast path relies on.
import { randomUUID } from 'node:crypto'

export const MODEL = 'claude-opus-5-6'

const newId = (prefix) => `${prefix}_01${randomUUID().replaceAll('-', '').slice(0, 22)}`

export function apiUsage({ input = 0, output = 0, read = 0, write = 0, write1h = 0 }) {
  return {
    input_tokens: input,
    cache_creation_input_tokens: write,
    cache_read_input_tokens: read,
    output_tokens: output,
    server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
    service_tier: 'standard',
    cache_creation: { ephemeral_1h_input_tokens: write1h, ephemeral_5m_input_tokens: write - write1h },
  }
}

/** An entry of `usage.iterations`. */
export function passOf(usage, type = 'message') {
  const { input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens, cache_creation } =
    apiUsage(usage)
  return { input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens, cache_creation, type }
}

export const toolUse = (name, input = {}, id = newId('toolu')) => ({ type: 'tool_use', id, name, input })

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')

/** One conversation. Each method adds rows to `rows`, a second apart, and answers the last. */
export function conversation(setup = {}) {
  const { session = randomUUID(), cwd = '/home/dev/app', agentId, isSidechain = Boolean(agentId) } = setup
  const rows = []
  const state = { now: new Date(setup.at ?? '2026-03-10T12:00:00Z').getTime(), parent: null }

  function add(head, tail = {}, agent = agentId) {
    state.now += 1000
    const row = {
      parentUuid: state.parent,
      isSidechain,
      agentId: agent,
      ...head,
      uuid: randomUUID(),
      timestamp: new Date(state.now).toISOString(),
      ...tail,
      userType: 'external',
      entrypoint: 'cli',
      cwd,
      sessionId: session,
      version: '2.1.199',
      gitBranch: 'main',
    }
    state.parent = row.uuid
    rows.push(row)
    return row
  }

  const user = (content, tail) => add({ promptId: session, type: 'user', message: { role: 'user', content } }, tail)

  /** A row for each block. `usage` is `{ input, output, read, write, write1h }`, and `row` adds fields. */
  function reply(usage, options = {}) {
    const { id, requestId, model, blocks, extraUsage, diagnostics, row } = {
      id: newId('msg'),
      requestId: newId('req'),
      model: MODEL,
      blocks: [{ type: 'text', text: 'ok' }],
      ...options,
    }
    const rest = {
      stop_reason: 'end_turn',
      stop_sequence: null,
      usage: { ...apiUsage(usage), ...extraUsage },
      diagnostics,
    }
    for (const block of blocks) {
      const message = { model, id, type: 'message', role: 'assistant', content: [block], ...rest }
      add({ message, requestId, ...row, type: 'assistant' })
    }
    return rows.at(-1)
  }

  const result = (call, content, { isError, ...tail } = {}) =>
    user([{ tool_use_id: call.id, type: 'tool_result', content, is_error: isError }], tail)

  return {
    session,
    rows,
    state,
    add,
    user,
    reply,
    result,
    /** Where Claude Code would keep it, from the config folder. */
    path: `projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/${session}${agentId ? `/subagents/agent-${agentId}` : ''}.jsonl`,
    wait(ms) {
      state.now += ms
    },
    /** A response that calls one tool, and the tool's result. */
    call(name, input, { usage = { output: 1 }, content = 'done', ...tail } = {}) {
      const call = toolUse(name, input)
      reply(usage, { blocks: [call] })
      result(call, content, tail)
      return call
    },
    slash(name) {
      return user(`<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`)
    },
    compact() {
      add({ type: 'system', subtype: 'compact_boundary' })
      return user('This session is being continued', { isCompactSummary: true })
    },
  }
}
