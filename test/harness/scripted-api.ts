// A Messages API on loopback that answers from a script and keeps the bill.
import { randomUUID } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { EventStreamCodec } from '@smithy/eventstream-codec'
import { serve } from './serve.ts'

/**
 * A script gets `{ model, first, prompt, step, isCompaction, body }` and answers a reply:
 *
 *   text        the answer; "ok" when left out
 *   thinking    a block of thinking before it
 *   tools       [{ name, input }] for Claude Code to run
 *   advisor     { model, input, output }: an advisor call that the API runs itself
 *   serverTool  the name of another tool that the API runs
 *   usage       { input, output, read, write, write1h }; `extraUsage` is merged into the API's own form
 *   model       the model that answers, if not the one asked for
 *   chunks      how many pieces the text streams in
 *   delayMs     a wait before the reply; `holdMs` one in the middle of it
 *   holdAt      stops for good at 'start', in the 'thinking', 'text' or 'tool_use' block, or at the 'end' of the
 *               blocks, and emits `held` on `api.events`; `dropAt` breaks the connection there instead
 *   status      an HTTP error instead
 *   headers     added to the response
 *   stopReason  in place of end_turn or tool_use
 *
 * `first` and `prompt` are the texts of the first and the latest user prompt, and `step` counts the
 * responses since the latest.
 */
export async function startScriptedApi(script = () => ({})) {
  const api = { script, requests: [], billed: [], events: new EventEmitter() }
  const server = await serve(async (request, response, bytes) => {
    const bedrockModel = /^\/model\/(.+)\/invoke/.exec(request.url)?.[1]
    const [, region, vertexModel] = /\/locations\/([^/]+)\/.*\/models\/(.+):\w*Predict/.exec(request.url) ?? []
    if (!bedrockModel && !vertexModel && !/^\/v1\/messages(\?|$)/.test(request.url))
      return response.writeHead(404).end('{}')
    const body = JSON.parse(bytes.toString())
    const asked = { ...describe(body, decodeURIComponent(bedrockModel ?? vertexModel ?? '') || body.model), region }
    api.requests.push(asked)
    const reply = (await api.script(asked)) ?? {}
    if (reply.delayMs) await sleep(reply.delayMs)
    if (reply.status) {
      const type = reply.status === 529 ? 'overloaded_error' : 'invalid_request_error'
      const error = { type, message: reply.text ?? 'scripted failure' }
      return response
        .writeHead(reply.status, { ...JSON_TYPE, ...reply.headers })
        .end(JSON.stringify({ type: 'error', error }))
    }
    const message = messageFor(reply, reply.model ?? asked.model)
    if (vertexModel) message.id = message.id.replace('msg_', 'msg_vrtx_')
    const bill = { ...asked, model: message.model, ...usageOf(reply), advisor: reply.advisor }
    api.billed.push(bill)
    const headers = { 'request-id': `req_${id()}`, ...reply.headers }
    if (!body.stream && !request.url.endsWith('stream')) {
      return response.writeHead(200, { ...JSON_TYPE, ...headers }).end(JSON.stringify(message))
    }
    const type = bedrockModel ? 'application/vnd.amazon.eventstream' : 'text/event-stream'
    response.writeHead(200, { 'content-type': type, ...headers })
    let streamed = 0
    for (const [event, place] of eventsOf(message, reply.chunks ?? 1)) {
      if (event.type === 'message_delta' && reply.holdMs) await sleep(reply.holdMs, undefined, { ref: false })
      response.write(bedrockModel ? bedrockFrame(event) : `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
      const { text, thinking, partial_json } = event.delta ?? {}
      streamed += (text ?? thinking ?? partial_json ?? event.content_block?.name ?? '').length
      if (!place || place !== (reply.holdAt ?? reply.dropAt)) continue
      // A response that is cut short is billed for its prompt, and for the output up to the cut.
      Object.assign(bill, { output: Math.max(1, Math.round(streamed / CHARACTERS_PER_TOKEN)), isCut: true })
      await sleep(ARRIVAL_MS)
      return reply.dropAt ? response.destroy() : api.events.emit('held', bill)
    }
    response.end()
  })
  return Object.assign(api, server)
}

/** The scripted model's tokens are as long as Claude Code takes them to be when it estimates a response that was cut short. */
const CHARACTERS_PER_TOKEN = 3
/** Lets what has been written reach Claude Code before the stream is cut. */
const ARRIVAL_MS = 150
const JSON_TYPE = { 'content-type': 'application/json' }
const id = () => randomUUID().replaceAll('-', '').slice(0, 22)
const NO_TOKENS = { input: 0, output: 0, read: 0, write: 0, write1h: 0 }
const usageOf = (reply) => ({ ...NO_TOKENS, input: 10, output: 5, ...reply.usage })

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
  return [
    { type: 'message', ...apiUsage({ ...usage, input: 0, output: 0, read: firstRead }) },
    { type: 'advisor_message', model: advisor.model, ...apiUsage({ ...NO_TOKENS, ...advisor }) },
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
  if (reply.serverTool)
    content.push({ type: 'server_tool_use', id: `srvtoolu_${id()}`, name: reply.serverTool, input: {} })
  if (reply.thinking) content.push({ type: 'thinking', thinking: reply.thinking, signature: 'signed' })
  if (reply.text || !reply.tools) content.push({ type: 'text', text: reply.text ?? 'ok' })
  for (const tool of reply.tools ?? []) content.push({ type: 'tool_use', id: `toolu_${id()}`, ...tool })
  const stop_reason = reply.stopReason ?? (reply.tools ? 'tool_use' : 'end_turn')
  return { id: `msg_${id()}`, type: 'message', role: 'assistant', model, content, stop_reason, usage }
}

function* deltasOf(block, chunks) {
  if (block.input) yield { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }
  if (block.thinking) yield { type: 'thinking_delta', thinking: block.thinking }
  const size = Math.ceil((block.text?.length ?? 0) / chunks)
  for (let at = 0; at < block.text?.length; at += size)
    yield { type: 'text_delta', text: block.text.slice(at, at + size) }
}

/** Each event of the stream, with the name of the place after it if a script can cut the stream there. */
function* eventsOf(message, chunks) {
  const { iterations: _, ...opening } = message.usage
  const start = { ...message, content: [], stop_reason: null, usage: { ...opening, output_tokens: 1 } }
  yield [{ type: 'message_start', message: start }, 'start']
  for (const [index, block] of message.content.entries()) {
    const empty = { text: { text: '' }, thinking: { thinking: '' } }[block.type] ?? (block.input && { input: {} })
    yield [{ type: 'content_block_start', index, content_block: { ...block, ...empty } }]
    for (const delta of deltasOf(block, chunks)) yield [{ type: 'content_block_delta', index, delta }, block.type]
    yield [{ type: 'content_block_stop', index }, index === message.content.length - 1 && 'end']
  }
  yield [{ type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage: message.usage }]
  yield [{ type: 'message_stop' }]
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
