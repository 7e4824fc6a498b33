// Most of a transcript's bytes are tool results, the words of responses, and rows that hold no request. Those are
// recognized here as Claude Code lays them out, without being parsed. Any other layout is left to JSON.parse, and gives
// the same answer. A line comes as Latin-1, in which each byte is one character, with nothing to decode.
// Each expression can match a given text in only one way, so a line that does not fit fails in linear time.
import { readsInput } from '../../../core/tool-call.ts'
import { type Block, type Row, type ToolResult, tokensInBytes } from '../rows/row.ts'
import { objectEnd, stringEnd } from './skip.ts'

const HEAD_BYTES = 640
const TAIL_BYTES = 640

/** A string's inside that means the same undecoded. */
const NAME = String.raw`[\w.:@/<>[\]-]+`
const FIELDS = String.raw`(?:"\w+":(?:"[^"\\]*(?:\\.[^"\\]*)*"|[\w.-]+),)*?`

const NEEDLESS_TYPE =
  'api-request[a-z-]*|file-history-snapshot|queue-operation|last-prompt|permission-mode|mode|ai-title|call-started'
const NEEDLESS = String.raw`"type":"(?:${NEEDLESS_TYPE})"|"attachment":\{"type":"(?!model_call)|"type":"progress","data":\{"type":"(?!agent_)`
const CALL_ID = `"tool_use_id":"(${NAME})"`
const RESULT = String.raw`"type":"user","message":\{"role":"user","content":\[\{(?:${CALL_ID},)?"type":"tool_result","content":(\[\{"type":"text","text":)?"`
const RESPONSE = String.raw`"message":\{${FIELDS}"content":\[(\{"type":"(?:text"|thinking"|tool_use","id":"(${NAME})","name":"(${NAME})"))`
const HEAD = new RegExp(
  String.raw`^\{("parentUuid":(?:null|"${NAME}"),)?${FIELDS}(?:()(?:${NEEDLESS})|${RESULT}|${RESPONSE})`,
)
const GROUP = { parent: 1, needless: 2, callId: 3, list: 4, block: 5, id: 6, name: 7 } as const

/** A failed call is left to the parser, as the rest of its row says why it failed. */
const AFTER_RESULT = new RegExp(
  String.raw`^(\}\])?(?:,"is_error":false)?(?:,${CALL_ID})?\}\]\},${FIELDS}"timestamp":"(${NAME})"`,
)
/** JSON.stringify makes neither, so text with one has another size than `estimateTokens` would find. */
const ODD_ESCAPE = /\\(?:u(?!00[01])|\/)/

/** This is where a response's row has what is its own. The first letter is left out, as a rare one is found sooner. */
const OWN_FIELDS = 'ype":"assistant","uuid":"'
const UUID_AND_TIME = new RegExp(`(${NAME})","timestamp":"(${NAME})"`, 'y')
const PLACEHOLDER = '?'
const NOT_ASCII = /[\x80-\xff]/
const NO_BLOCKS: Block[] = []

/** A crash can tear a row, and the next is then written on the same line. If that one counts, its loss must be reported. */
function endsWhole(line: string): boolean {
  return (line.endsWith('}') || line.trimEnd().endsWith('}')) && !line.includes(OWN_FIELDS, line.length - TAIL_BYTES)
}

/** A piece of a line would keep all of the text that the line is from in memory. */
function detached(text: string): string {
  return JSON.parse(`"${text}"`)
}

function skimResult(line: string, head: RegExpExecArray): ToolResult | undefined {
  const [from, end] = [head[0].length, stringEnd(line, head[0].length)]
  const after = end > 0 && AFTER_RESULT.exec(line.slice(end, end + HEAD_BYTES))
  if (!after || !after[1] !== !head[GROUP.list] || ODD_ESCAPE.test(line.slice(from, end))) return undefined
  const callId = head[GROUP.callId] ?? after[2]
  if (callId === undefined || !endsWhole(line)) return undefined
  return { callId, tokens: tokensInBytes(end - 1 - from), outcome: 'ok', timestamp: after[3] }
}

/** Skims the lines of one file. */
export class Skimmer {
  /** The last response's row, and the text that it was parsed from. The next row of that response has the same. */
  private last: { before: string; after: string; rest: string; row: Row } | undefined
  private readonly toolNames = new Map<string, string>()

  /** What the line holds, or undefined if it must be parsed to tell. A row lacks its words, and is reused after the call. */
  skim(line: string): ToolResult | Row | 'needless' | undefined {
    const head = HEAD.exec(line.length > HEAD_BYTES ? line.slice(0, HEAD_BYTES) : line)
    if (!head) return undefined
    if (head[GROUP.block] !== undefined) return this.skimResponse(line, head)
    if (head[GROUP.needless] === undefined) return skimResult(line, head)
    return endsWhole(line) ? 'needless' : undefined
  }

  private skimResponse(line: string, head: RegExpExecArray): Row | undefined {
    const name = head[GROUP.name]
    if (name !== undefined && readsInput(name)) return undefined
    const blockEnd = objectEnd(line, head[0].length)
    const own = line[blockEnd] === ']' ? line.indexOf(OWN_FIELDS, blockEnd) + OWN_FIELDS.length : 0
    UUID_AND_TIME.lastIndex = own
    const fields = own > blockEnd && UUID_AND_TIME.exec(line)
    if (!fields) return undefined

    const before = line.slice(
      1 + (head[GROUP.parent]?.length ?? 0),
      head[0].length - (head[GROUP.block] as string).length,
    )
    const row = this.rowOf(before, line.slice(blockEnd, own), line.slice(UUID_AND_TIME.lastIndex))
    // The oldest versions tell a subagent's rows by their parents.
    if (!row?.message || (row.isSidechain && row.agentId === undefined)) return undefined
    row.uuid = fields[1] as string
    row.timestamp = fields[2] as string
    row.message.content =
      name === undefined ? NO_BLOCKS : [{ type: 'tool_use', id: head[GROUP.id] as string, name: this.toolName(name) }]
    return row
  }

  private rowOf(before: string, after: string, rest: string): Row | undefined {
    const { last } = this
    if (last && before === last.before && after === last.after && rest === last.rest) return last.row
    const json = `{${before}${after}${PLACEHOLDER}","timestamp":""${rest}`
    let row: Row
    try {
      row = JSON.parse(NOT_ASCII.test(json) ? Buffer.from(json, 'latin1').toString() : json)
    } catch {
      return undefined
    }
    // Else those were the fields of some object inside the row.
    if (row.uuid !== PLACEHOLDER || row.type !== 'assistant') return undefined
    this.last = { before, after, rest, row }
    return row
  }

  private toolName(name: string): string {
    let known = this.toolNames.get(name)
    if (known === undefined) {
      known = detached(name)
      this.toolNames.set(known, known)
    }
    return known
  }
}
