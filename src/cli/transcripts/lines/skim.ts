// Most of a transcript's bytes are tool results and rows that hold no request. Those are recognized here as Claude Code
// lays them out, without being parsed. Any other layout is left to JSON.parse, and gives the same answer.
// Each expression can match a given text in only one way, so a line that does not fit fails in linear time.
import { type ToolResult, tokensInBytes } from '../rows/row.ts'

const HEAD_BYTES = 640
const TAIL_BYTES = 640
/** Far below the size at which the expressions would overflow their stack. */
const MAX_MATCH_BYTES = 256 * 1024

/** A string's inside that means the same undecoded. */
const NAME = String.raw`[\w.:@/<>[\]-]+`
const FIELDS = String.raw`(?:"\w+":(?:"[^"\\]*(?:\\.[^"\\]*)*"|[\w.-]+),)*?`

const NEEDLESS_TYPE =
  'api-request[a-z-]*|file-history-snapshot|queue-operation|last-prompt|permission-mode|mode|ai-title|call-started'
const NEEDLESS = String.raw`"type":"(?:${NEEDLESS_TYPE})"|"attachment":\{"type":"(?!model_call)|"type":"progress","data":\{"type":"(?!agent_)`
const HEAD = new RegExp(
  String.raw`^\{${FIELDS}(?:${NEEDLESS}|("type":"user","message":\{"role":"user","content":\[\{))`,
)

const CALL_ID = `"tool_use_id":"(${NAME})"`
/** Text with only the escapes that JSON.stringify makes, so that its size is what `estimateTokens` would find. */
const TEXT = String.raw`[^"\\]*(?:\\(?:[^u/]|u00[01])[^"\\]*)*`
const CONTENT = String.raw`"content":(?:"(${TEXT})"|\[\{"type":"text","text":"(${TEXT})"\}\])`
/** A failed call is left to the parser, as the rest of its row says why it failed. */
const RESULT = new RegExp(
  String.raw`(?:${CALL_ID},)?"type":"tool_result",${CONTENT}(?:,"is_error":false)?(?:,${CALL_ID})?\}\]\},${FIELDS}"timestamp":"(${NAME})"`,
  'y',
)

/** A crash can tear a row, and the next is then written on the same line. If that one counts, its loss must be reported. */
function endsWhole(tail: string): boolean {
  return tail.trimEnd().endsWith('}') && !tail.includes('ype":"assistant","uuid"', tail.length - TAIL_BYTES)
}

function skimResult(line: string, from: number): ToolResult | undefined {
  RESULT.lastIndex = from
  const match = RESULT.exec(line)
  const callId = match?.[1] ?? match?.[4]
  if (!match || callId === undefined || !endsWhole(line)) return undefined
  return { callId, tokens: tokensInBytes((match[2] ?? match[3] ?? '').length), outcome: 'ok', timestamp: match[5] }
}

/** What the line holds, or undefined if it must be parsed to tell. */
export function skim(bytes: Buffer, start: number, end: number): ToolResult | 'needless' | undefined {
  // As Latin-1, each byte is one character, with nothing to decode.
  const head = HEAD.exec(bytes.toString('latin1', start, Math.min(end, start + HEAD_BYTES)))
  if (!head) return undefined
  if (!head[1])
    return endsWhole(bytes.toString('latin1', Math.max(start, end - TAIL_BYTES), end)) ? 'needless' : undefined
  return end - start <= MAX_MATCH_BYTES ? skimResult(bytes.toString('latin1', start, end), head[0].length) : undefined
}
