// Parsing every row as JSON is most of the cost of reading a transcript. The commonest rows are recognized here
// as Claude Code lays them out. Any other layout is left to JSON.parse, and gives the same answer.
import { type Row, type ToolResult, tokensInBytes } from '../rows/row.ts'
import { NAME, SCALAR } from './patterns.ts'
import { skimResponse } from './response.ts'

const HEAD_BYTES = 640
const TAIL_BYTES = 640
/** Far below the size at which the expressions would overflow their stack. */
const MAX_MATCH_BYTES = 256 * 1024

const FIELDS = String.raw`(?:"\w+":${SCALAR},)*?`

const NEEDLESS_TYPE =
  'api-request[a-z-]*|file-history-snapshot|queue-operation|last-prompt|permission-mode|mode|ai-title|call-started'
const NEEDLESS = String.raw`"type":"(?:${NEEDLESS_TYPE})"|"attachment":\{"type":"(?!model_call)|"type":"progress","data":\{"type":"(?!agent_)`
const HEAD = new RegExp(
  String.raw`^\{${FIELDS}(?:${NEEDLESS}|("type":"user","message":\{"role":"user","content":\[\{)|("message":\{"(?:model|id)"))`,
)

const CALL_ID = `"tool_use_id":"(${NAME})"`
/** Text with only the escapes that JSON.stringify makes, so that its size is what `estimateTokens` would find. */
const TEXT = String.raw`[^"\\]*(?:\\(?:[^u/]|u00[01])[^"\\]*)*`
const CONTENT = String.raw`"content":(?:"(${TEXT})"|\[\{"type":"text","text":"(${TEXT})"\}\])`
const RESULT = new RegExp(
  String.raw`(?:${CALL_ID},)?"type":"tool_result",${CONTENT}(?:,"is_error":(true|false))?(?:,${CALL_ID})?\}\]\},${FIELDS}"timestamp":"(${NAME})"`,
  'y',
)

export type Skimmed = { row: Row; result?: undefined } | { row?: undefined; result: ToolResult } | 'needless'

/** A crash can tear a row, and the next is then written on the same line. If that one counts, its loss must be reported. */
function endsWhole(tail: string): boolean {
  return tail.endsWith('}') && !tail.includes('ype":"assistant","uuid"', tail.length - TAIL_BYTES)
}

function skimResult(line: string, from: number): ToolResult | undefined {
  RESULT.lastIndex = from
  const match = RESULT.exec(line)
  const callId = match?.[1] ?? match?.[5]
  if (!match || callId === undefined || !endsWhole(line)) return undefined
  const text = match[2] ?? match[3] ?? ''
  return { callId, tokens: tokensInBytes(text.length), isError: match[4] === 'true', timestamp: match[6] }
}

/** What the line holds, or undefined if it must be parsed to tell. */
export function skim(bytes: Buffer, start: number, end: number): Skimmed | undefined {
  const isWhole = end - start <= MAX_MATCH_BYTES
  // As Latin-1, each byte is one character, with nothing to decode.
  const line = bytes.toString('latin1', start, isWhole ? end : start + HEAD_BYTES)
  const head = HEAD.exec(line)
  if (!head) return undefined
  const { 0: matched, 1: isUser, 2: isResponse } = head
  if (!isUser && !isResponse) {
    return endsWhole(isWhole ? line : bytes.toString('latin1', end - TAIL_BYTES, end)) ? 'needless' : undefined
  }
  if (!isWhole) return undefined
  const row = isResponse ? skimResponse(line) : undefined
  const result = isUser ? skimResult(line, matched.length) : undefined
  return row ? { row } : result && { result }
}
