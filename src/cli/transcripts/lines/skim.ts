// Most of a transcript's bytes are tool results, the words of responses, and rows that hold no request. Those are
// recognized as Claude Code lays them out, without being parsed. Any other layout is left to JSON.parse, and gives the
// same answer. A line comes as Latin-1, in which each byte is one character, with nothing to decode.
// Each expression can match a given text in only one way, so a line that does not fit fails in linear time.
import { type ToolResult, tokensInBytes } from '../rows/row.ts'
import { FIELDS, MOST_BYTES, NAME } from './patterns.ts'
import { stringEnd } from './skip.ts'

const TAIL_BYTES = 640

const NEEDLESS_TYPE =
  'api-request[a-z-]*|file-history-snapshot|queue-operation|last-prompt|permission-mode|mode|ai-title|bridge-session|call-started|tools-used|atis-latch'
const NEEDLESS = String.raw`"type":"(?:${NEEDLESS_TYPE})"|"type":"system","subtype":"(?:stop_hook_summary|turn_duration|away_summary)"|"attachment":\{"type":"(?!model_call)|"type":"progress","data":\{"type":"(?!agent_)`
const CALL_ID = `"tool_use_id":"(${NAME})"`
const RESULT = String.raw`"type":"user","message":\{"role":"user","content":\[\{(?:${CALL_ID},)?"type":"tool_result","content":(\[\{"type":"text","text":)?"`
const HEAD = new RegExp(String.raw`^\{${FIELDS}(?:()${RESULT}|${NEEDLESS})`)

/** A failed call is left to the parser, as the rest of its row says why it failed. */
const AFTER_RESULT = new RegExp(
  String.raw`^(\}\])?(?:,"is_error":false)?(?:,${CALL_ID})?\}\]\},${FIELDS}"timestamp":"(${NAME})"`,
)
/** JSON.stringify makes neither, so text with one has another size than `estimateTokens` would find. */
const ODD_ESCAPE = /\\u(?!00[01])|\\\//

/** A crash can tear a row, and the next is then written on the same line. If that one counts, its loss must be reported. */
function endsWhole(line: string): boolean {
  return (
    (line.endsWith('}') || line.trimEnd().endsWith('}')) &&
    !line.includes('ype":"assistant","uuid"', line.length - TAIL_BYTES)
  )
}

function skimResult(line: string, [head, , firstId, list]: RegExpExecArray): ToolResult | undefined {
  const end = stringEnd(line, head.length)
  const after = end > 0 && AFTER_RESULT.exec(line.slice(end, end + MOST_BYTES))
  if (!after || !after[1] !== !list || ODD_ESCAPE.test(line.slice(head.length, end))) return undefined
  const callId = firstId ?? after[2]
  if (callId === undefined || !endsWhole(line)) return undefined
  return { callId, tokens: tokensInBytes(end - 1 - head.length), outcome: 'ok', timestamp: after[3] }
}

/** What a line that is no response holds, or undefined if it must be parsed to tell. */
export function skim(line: string): ToolResult | 'needless' | undefined {
  const head = HEAD.exec(line.slice(0, MOST_BYTES))
  if (!head) return undefined
  if (head[1] !== undefined) return skimResult(line, head)
  return endsWhole(line) ? 'needless' : undefined
}
