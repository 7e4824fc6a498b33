// Most of a transcript's bytes are in rows that say nothing of cost, or in tool results of which only the size
// matters. This recognizes both as Claude Code lays them out. Any other layout is left to JSON.parse.
import { type ToolResult, tokensInBytes } from './row.ts'

const HEAD_BYTES = 640
const TAIL_BYTES = 640
/** Far below the size at which the expressions here would overflow their stack. */
const MAX_RESULT_BYTES = 1024 * 1024

const TEXT = String.raw`[^"\\]*(?:\\.[^"\\]*)*`
const PLAIN_FIELDS = String.raw`(?:"\w+":(?:"${TEXT}"|null|true|false),)*?`

const NEEDLESS_TYPE =
  'api-request[a-z-]*|file-history-snapshot|queue-operation|last-prompt|permission-mode|mode|ai-title|call-started'
const NEEDLESS = String.raw`"type":"(?:${NEEDLESS_TYPE})"|"attachment":\{"type":"(?!model_call)|"type":"progress","data":\{"type":"(?!agent_)`
const RESULT = String.raw`"type":"user","message":\{"role":"user","content":\[\{(?=("tool_use_id"|"type":"tool_result"))`
const HEAD = new RegExp(String.raw`^\{${PLAIN_FIELDS}(?:${NEEDLESS}|${RESULT})`)

const CALL_ID = String.raw`"tool_use_id":"([\w-]+)"`
const CONTENT = String.raw`"content":(?:"(${TEXT})"|\[\{"type":"text","text":"(${TEXT})"\}\])`
const RESULT_REST = new RegExp(
  String.raw`(?:${CALL_ID},)?"type":"tool_result",${CONTENT}(?:,"is_error":(true|false))?(?:,${CALL_ID})?\}\]\},${PLAIN_FIELDS}"timestamp":"([^"]+)"`,
  'y',
)

/** A crash can tear a row, and the next is then written on the same line. If that one counts, say so. */
function endsWhole(bytes: Buffer, start: number, end: number): boolean {
  if (bytes[end - 1] !== '}'.charCodeAt(0)) return false
  return !bytes.toString('latin1', Math.max(start, end - TAIL_BYTES), end).includes('"type":"assistant","uuid"')
}

/** What the line holds, or undefined if it must be parsed to tell. */
export function skim(bytes: Buffer, start: number, end: number): ToolResult | 'needless' | undefined {
  // As Latin-1, each byte is one character, at no cost.
  const head = HEAD.exec(bytes.toString('latin1', start, Math.min(end, start + HEAD_BYTES)))
  if (!head || !endsWhole(bytes, start, end)) return undefined
  if (head[1] === undefined) return 'needless'
  if (end - start > MAX_RESULT_BYTES) return undefined
  RESULT_REST.lastIndex = head[0].length
  const match = RESULT_REST.exec(bytes.toString('latin1', start, end))
  const callId = match?.[1] ?? match?.[5]
  if (!match || callId === undefined) return undefined
  const text = match[2] ?? match[3] ?? ''
  return { callId, tokens: tokensInBytes(text.length), isError: match[4] === 'true', timestamp: match[6] }
}
