// A Messages API on loopback that answers from a script and keeps the bill.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { EventStreamCodec } from '@smithy/eventstream-codec'
import { serve } from './serve.ts'

/**
 * A script gets `{ model, first, prompt, step, isCompaction, body }` and answers a reply:
 *
 *   text        the answer; "ok" when left out
 *   tools       [{ name, input }] for Claude Code to run
 *   advisor     { model, input, output }: an advisor call that the API runs itself
 *   usage       { input, output, read, write, write1h }; `extraUsage` is merged into the API's own form
 *   model       the model that answers, if not the one asked for
 *   chunks      how many pieces the text streams in
 *   delayMs     a wait before the reply; `holdMs` one in the middle of it
 *   status      an HTTP error instead
 *   headers     added to the response
 *   stopReason  in place of end_turn or tool_use
 *
 * `first` and `prompt` are the texts of the first and the latest user prompt, and `step` counts the
 * responses since the latest.
 */
export async function startScriptedApi(script = () => ({})) {
  const api = { script, requests: [], billed: [] }
  const server = await serve(async (request, response, bytes) => {
    const bedrockModel = /^\/model\/(.+)\/invoke/.exec(request.url)?.[1]
    if (!bedrockModel && !/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end('{}')
    const body = JSON.parse(bytes.toString())
    const asked = describe(body, bedrockModel ? decodeURIComponent(bedrockModel) : body.model)
    api.requests.push(asked)
    const reply = (await api.script(asked)) ?? {}
    if (reply.delayMs) await sleep(reply.delayMs)
    if (reply.status) {
      const error = { type: 'invalid_request_error', message: reply.text ?? 'scripted failure' }
      return response.writeHead(reply.status, JSON_TYPE).end(JSON.stringify({ type: 'error', error }))
    }
    const message = messageFor(reply, reply.model ?? asked.model)
    api.billed.push({ ...asked, model: message.model, ...usageOf(reply), advisor: reply.advisor })
    if (!body.stream && !request.url.endsWith('stream')) {
      return response.writeHead(200, JSON_TYPE).end(JSON.stringify(message))
    }
    const type = bedrockModel ? 'application/vnd.amazon.eventstream' : 'text/event-stream'
    response.writeHead(200, { 'content-type': type, 'request-id': `req_${id()}`, ...reply.headers })
    for (const event of eventsOf(message, reply.chunks ?? 1)) {
      if (event.type === 'message_delta' && reply.holdMs) await sleep(reply.holdMs, undefined, { ref: false })
      response.write(bedrockModel ? bedrockFrame(event) : `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    }
    response.end()
  })
  return Object.assign(api, server)
}

const JSON_TYPE = { 'content-type': 'application/json' }
const id = () => randomUUID().replaceAll('-', '').slice(0, 22)
const usageOf = (reply) => ({ input: 10, output: 5, read: 0, write: 0, write1h: 0, ...reply.usage })

function promptOf(message) {
  if (message.role !== 'user') return ''
  const blocks = typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : message.content
  return blocks
    .filter((block) => block.type === 'text')
    .map((block) => block.text.replace(/<system-reminder>.*?<\/system-reminder>/gs, '').trim())
    .findLast(Boolean)
}

function describe(body, model) {
  const prompts = body.messages.map(promptOf)
  const latest = prompts.findLastIndex(Boolean)
  const prompt = prompts[latest] ?? ''
  const step = body.messages.slice(latest + 1).filter((message) => message.role === 'assistant').length
  return { model, first: prompts.find(Boolean) ?? '', prompt, step, isCompaction: prompt.includes('<summary>'), body }
}

function apiUsage({ input, output, read, write, write1h }) {
  return {
    input_tokens: input,
    output_tokens: output,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: write,
    cache_creation: { ephemeral_5m_input_tokens: write - write1h, ephemeral_1h_input_tokens: write1h },
  }
}

/** The API passes over the prompt before and after the advisor, and its usage sums the two passes. */
function advisorPasses(usage, advisor) {
  const firstRead = Math.max(0, Math.floor((usage.read - usage.write) / 2))
  const none = { input: 0, output: 0, read: 0, write: 0, write1h: 0 }
  return [
    { type: 'message', ...apiUsage({ ...usage, input: 0, output: 0, read: firstRead }) },
    { type: 'advisor_message', model: advisor.model, ...apiUsage({ ...none, ...advisor }) },
    { type: 'message', ...apiUsage({ ...usage, write: 0, write1h: 0, read: usage.read - firstRead }) },
  ]
}

function messageFor(reply, model) {
  const usage = { ...apiUsage(usageOf(reply)), ...reply.extraUsage }
  const content = []
  if (reply.advisor) {
    const call = `srvtoolu_${id()}`
    content.push(
      { type: 'server_tool_use', id: call, name: 'advisor', input: {} },
      { type: 'advisor_tool_result', tool_use_id: call, content: { type: 'advisor_result', text: 'Go on.' } },
    )
    usage.iterations = advisorPasses(usageOf(reply), reply.advisor)
  }
  if (reply.text || !reply.tools) content.push({ type: 'text', text: reply.text ?? 'ok' })
  for (const tool of reply.tools ?? []) content.push({ type: 'tool_use', id: `toolu_${id()}`, ...tool })
  const stop_reason = reply.stopReason ?? (reply.tools ? 'tool_use' : 'end_turn')
  return { id: `msg_${id()}`, type: 'message', role: 'assistant', model, content, stop_reason, usage }
}

function* eventsOf(message, chunks) {
  const { iterations: _, ...opening } = message.usage
  const start = { ...message, content: [], stop_reason: null, usage: { ...opening, output_tokens: 1 } }
  yield { type: 'message_start', message: start }
  for (const [index, block] of message.content.entries()) {
    const empty = block.type === 'text' ? { text: '' } : block.input ? { input: {} } : {}
    yield { type: 'content_block_start', index, content_block: { ...block, ...empty } }
    const delta = (delta) => ({ type: 'content_block_delta', index, delta })
    if (block.input) yield delta({ type: 'input_json_delta', partial_json: JSON.stringify(block.input) })
    const size = Math.ceil((block.text?.length ?? 0) / chunks)
    for (let at = 0; at < block.text?.length; at += size) {
      yield delta({ type: 'text_delta', text: block.text.slice(at, at + size) })
    }
    yield { type: 'content_block_stop', index }
  }
  yield { type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage: message.usage }
  yield { type: 'message_stop' }
}

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
)

function bedrockFrame(event) {
  const header = (value) => ({ type: 'string', value })
  return codec.encode({
    headers: { ':message-type': header('event'), ':event-type': header('chunk') },
    body: Buffer.from(JSON.stringify({ bytes: Buffer.from(JSON.stringify(event)).toString('base64') })),
  })
}
