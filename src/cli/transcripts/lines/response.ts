import { nameTool } from '../../../core/tool-call.ts'
import type { Block, Row } from '../rows/row.ts'
import { fieldsOtherThan, NAME, object, SCALAR } from './patterns.ts'

/** The keys that are read. One that turns up out of its place fails the match, and is never passed over. */
// biome-ignore format: by where they stand
const READ = [
  'parentUuid', 'isSidechain', 'agentId', 'sessionId', 'version', 'message', 'type', 'uuid', 'timestamp', 'effort',
  'requestId', 'requestRef', 'requestSessionId', 'attributionAgent', 'attributionSkill', 'data',
]
const FLAT = `(?:${SCALAR}|${object(1)})`
const ROW_REST = fieldsOtherThan(READ, FLAT)
const MESSAGE_REST = fieldsOtherThan(['id', 'model', 'content', 'usage', 'diagnostics'], FLAT)
/** The last two are a key with its value: only those values bear on the price. */
const USAGE_REST = fieldsOtherThan(
  [String.raw`\w*tokens`, 'cache_creation', 'iterations', 'speed":"fast', 'inference_geo":"us'],
  FLAT,
)

/** Optional fields in this order, each in a group. */
function named(...keys: string[]): string {
  return keys.map((key) => `(?:"${key}":"(${NAME})",?${ROW_REST})?`).join('')
}

const HEAD = `"parentUuid":(?:null|"(${NAME})"),"isSidechain":(true|false),${ROW_REST}${named('sessionId', 'version', 'agentId')}`
const IDS = `(?:"model":"(${NAME})","id":"(${NAME})",${MESSAGE_REST}|"id":"(${NAME})",${MESSAGE_REST}"model":"(${NAME})",${MESSAGE_REST})`
const WORDS = `"type":"(?:text|thinking)",${fieldsOtherThan(['type'])}`
const TOOL_USE = `"type":"tool_use","id":"(${NAME})","name":"(${NAME})","input":${object(3)}(?:,"caller":${object(1)})?`
const LIFETIMES = String.raw`(?:"cache_creation":\{(?:"ephemeral_5m_input_tokens":\d+,)?"ephemeral_1h_input_tokens":(\d+)(?:,"ephemeral_5m_input_tokens":\d+)?\},?${USAGE_REST})?`
/** A lone pass of the ordinary kind only repeats the usage. */
const ONE_PASS = String.raw`(?:"iterations":\[(?:\{${fieldsOtherThan(['type'], FLAT)}"type":"message"\})?\],?${USAGE_REST})?`
const USAGE = String.raw`"input_tokens":(\d+),"cache_creation_input_tokens":(\d+),"cache_read_input_tokens":(\d+),${LIFETIMES}"output_tokens":(\d+),?${USAGE_REST}${LIFETIMES}${ONE_PASS}`
const MESSAGE = String.raw`${IDS}"content":\[\{(?:${WORDS}|${TOOL_USE})\}\],${MESSAGE_REST}"usage":\{${USAGE}\},?${MESSAGE_REST}(?:"diagnostics":null,?${MESSAGE_REST})?`
const TAIL = `${ROW_REST}${named('requestId', 'requestRef', 'attributionAgent', 'attributionSkill')}"type":"assistant",${named('uuid', 'timestamp', 'effort', 'sessionId', 'version', 'requestSessionId')}`
const RESPONSE = new RegExp(String.raw`^\{${HEAD}"message":\{${MESSAGE}\},${TAIL}\}$`)

const names = new Map<string, string>()

/** A group keeps its whole line in memory, so a name that will be stored is swapped for a copy. */
function kept(name: string | undefined): string | undefined {
  if (name === undefined) return undefined
  const known = names.get(name)
  if (known !== undefined) return known
  const copy = Buffer.from(name).toString()
  names.set(copy, copy)
  return copy
}

/** What JSON.parse would give of an ordinary assistant row, in less time; undefined for any other line. */
export function skimResponse(line: string): Row | undefined {
  const match = RESPONSE.exec(line)
  if (!match) return undefined
  // biome-ignore format: a line for each part of the expression
  const {
    1: parentUuid = null, 2: isSidechain, 3: earlySession, 4: earlyVersion, 5: agentId,
    6: model, 7: id, 8: earlyId, 9: lateModel,
    10: callId, 11: tool,
    12: input, 13: written, 14: read, 15: earlyHour, 16: output, 17: hour,
    18: requestId, 19: requestRef, 20: agentType, 21: skill,
    22: uuid, 23: timestamp, 24: effort, 25: session, 26: version, 27: requestSessionId,
  } = match
  // These are named by their input.
  const kind = tool === undefined ? undefined : nameTool(tool, undefined).kind
  if (kind === 'skill' || kind === 'subagent') return undefined
  const content: Block[] = tool === undefined ? [] : [{ type: 'tool_use', id: callId, name: kept(tool) }]
  const usage = {
    input_tokens: Number(input),
    output_tokens: Number(output),
    cache_read_input_tokens: Number(read),
    cache_creation_input_tokens: Number(written),
    ephemeral_1h_input_tokens: Number(hour ?? earlyHour ?? 0),
  }
  return {
    type: 'assistant',
    uuid,
    parentUuid,
    timestamp,
    isSidechain: isSidechain === 'true',
    sessionId: kept(session ?? earlySession),
    agentId: kept(agentId),
    version: version ?? earlyVersion,
    requestId,
    requestRef,
    requestSessionId,
    effort,
    attributionAgent: kept(agentType),
    attributionSkill: kept(skill),
    message: { id: id ?? earlyId, model: kept(model ?? lateModel), content, usage },
  }
}
