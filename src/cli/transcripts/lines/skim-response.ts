// A response is a row for each block, and each row repeats the usage. Only the usual kind is recognized here: one block,
// one pass, no surcharge and no diagnosis. The row's other fields seldom change, so they are parsed only when they do.
import { readsInput } from '../../../core/tool-call.ts'
import type { Block, Message, Row } from '../rows/row.ts'
import { FIELDS, MOST_BYTES, NAME } from './patterns.ts'
import { objectEnd } from './skip.ts'

const ID_AND_MODEL = `(?:"model":"(${NAME})",)?"id":"(${NAME})","type":"message","role":"assistant",(?:"model":"(${NAME})",)?`
const BLOCK = `(?:text"|thinking"|tool_use","id":"(${NAME})","name":"(${NAME})")`
const START = new RegExp(
  String.raw`^\{"parentUuid":(?:null|"${NAME}"),(${FIELDS})"message":\{${ID_AND_MODEL}"content":\[\{"type":"${BLOCK}`,
)

const COUNT = String.raw`(\d+)`
const NOTHING_SAID = '(?:,"(?:stop_sequence|stop_details|diagnostics|context_management|container)":null)*'
const STOP = '(?:,"stop_reason":(?:null|"(?:tool_use|end_turn|max_tokens|stop_sequence)"))?'
const LIFETIMES = String.raw`,"cache_creation":\{(?:"ephemeral_5m_input_tokens":\d+,)?"ephemeral_1h_input_tokens":${COUNT}(?:,"ephemeral_5m_input_tokens":\d+)?\}`
const PLAIN = String.raw`(?:,"(?:server_tool_use":\{"web_search_requests":0,"web_fetch_requests":\d+\}|service_tier":"\w+"|inference_geo":"(?!us")\w*"|speed":"standard"|fallback_credit":null|output_tokens_details":\{[\w":,]*\}))*`
const PASS = String.raw`\{"input_tokens":\d+,"output_tokens":\d+,"cache_read_input_tokens":${COUNT},"cache_creation_input_tokens":${COUNT},"cache_creation":\{[\w":,]*\},"type":"message"\}`
const USAGE =
  String.raw`,"usage":\{"input_tokens":${COUNT},"cache_creation_input_tokens":${COUNT},"cache_read_input_tokens":${COUNT}` +
  String.raw`(?:${LIFETIMES})?,"output_tokens":${COUNT}${PLAIN}(?:${LIFETIMES}${PLAIN})?(?:,"iterations":\[(?:${PASS})?\]${PLAIN})?\}`
const MESSAGE_END = new RegExp(String.raw`^\]${NOTHING_SAID}${STOP}${NOTHING_SAID}${USAGE}${NOTHING_SAID}\},`)

const IDS = String.raw`(?:"(?:toolInputStreamMs|apiBlockIndex)":\d+,)*(?:"requestId":"(${NAME})",)?(?:"requestRef":"(${NAME})",)?`
const OWN = new RegExp(`^${IDS}(${FIELDS})"type":"assistant","uuid":"(${NAME})","timestamp":"(${NAME})"`)

const NO_BLOCKS: Block[] = []

/** Skims the responses of one file. */
export class ResponseSkimmer {
  private shared: { first: string; second: string; third: string; row: Row } | undefined
  private last: { id: string; end: string; message: Message } | undefined
  private readonly names: string[] = []

  /** The row without its words, or undefined if it must be parsed. The same object is answered again for later rows. */
  skim(line: string): Row | undefined {
    const start = START.exec(line.slice(0, MOST_BYTES))
    if (!start) return undefined
    const [head, first = '', , , , callId, tool] = start
    if (tool !== undefined && readsInput(tool)) return undefined
    const blockEnd = objectEnd(line, head.length)
    const last = blockEnd > 0 && this.messageIn(start, line.slice(blockEnd, blockEnd + MOST_BYTES))
    if (!last) return undefined
    const from = blockEnd + last.end.length
    const own = OWN.exec(line.slice(from, from + MOST_BYTES))
    const row = own && this.rowWith(first, own[3] as string, line.slice(from + own[0].length))
    // The oldest versions tell a subagent's rows by their parents.
    if (!row || (row.isSidechain && row.agentId === undefined)) return undefined

    row.message = last.message
    row.message.content =
      tool === undefined ? NO_BLOCKS : [{ type: 'tool_use', id: callId as string, name: this.named(tool) }]
    row.requestId = own[1]
    row.requestRef = own[2]
    row.uuid = own[4] as string
    row.timestamp = own[5] as string
    return row
  }

  private messageIn(start: RegExpExecArray, rest: string): { end: string; message: Message } | undefined {
    const [id, model, { last }] = [start[3] as string, start[4] ?? start[2], this]
    if (model === undefined) return undefined
    if (last?.id === id && last.message.model === model && rest.slice(0, last.end.length) === last.end) return last
    const found = MESSAGE_END.exec(rest)
    if (!found) return undefined
    const pass = {
      type: 'message',
      cache_read_input_tokens: Number(found[7]),
      cache_creation_input_tokens: Number(found[8]),
    }
    const usage = {
      input_tokens: Number(found[1]),
      cache_creation_input_tokens: Number(found[2]),
      cache_read_input_tokens: Number(found[3]),
      output_tokens: Number(found[5]),
      ephemeral_1h_input_tokens: Number(found[6] ?? found[4] ?? 0),
      iterations: found[7] === undefined ? [] : [pass],
    }
    this.last = { id, end: found[0], message: { id, model: this.named(model), usage, content: NO_BLOCKS } }
    return this.last
  }

  /** The fields before the message, those after its ids, and those after its time. */
  private rowWith(first: string, second: string, third: string): Row | undefined {
    const { shared } = this
    if (shared && third === shared.third && first === shared.first && second === shared.second) return shared.row
    try {
      const row: Row = JSON.parse(Buffer.from(`{${first}${second}"type":"assistant"${third}`, 'latin1').toString())
      if (row.requestId !== undefined || row.requestRef !== undefined) return undefined
      this.shared = { first, second, third, row }
      return row
    } catch {
      return undefined
    }
  }

  /** A piece of a line would keep all the text that it was cut from in memory, so a name is copied. */
  private named(name: string): string {
    const known = this.names.indexOf(name)
    if (known >= 0) return this.names[known] as string
    const copy = Buffer.from(name).toString()
    if (this.names.length < 100) this.names.push(copy)
    return copy
  }
}
