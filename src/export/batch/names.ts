// Which names may leave the machine. A model, a server or a prompt can put any text into a name, so each one that is
// sent is on a closed list, has a fixed shape, or comes from somebody's settings.
import { hash } from '../../core/hash.ts'
import { claudeModel, deploymentName } from '../../core/price/model-name.ts'
import type { PriceBook, PricedRequest } from '../../core/price/price-book.ts'
import { EFFORTS, MAIN, UNKNOWN } from '../../core/request.ts'

/** Stands for a name that is not sent. */
export const CUSTOM = 'custom'

/** The tools that Anthropic's API runs itself. */
const SERVER_TOOL =
  /^(?:advisor|web_search|web_fetch|(?:bash_|text_editor_)?code_execution|tool_search_tool_(?:regex|bm25))$/
/** A name such as `my-deployment`, `vendor/model` or `application-inference-profile/k7x2`, but no path or file. */
const DEPLOYMENT = /^(?!.*\.(?:gguf|ggml|bin|safetensors|pt|onnx)$)(?:[a-z][\w-]*\/)?\w[\w.:@-]{0,79}$/i

export function sentModel({ model, askedModelId }: PricedRequest, book: PriceBook, maskNames: boolean): string {
  if (model === UNKNOWN || model === claudeModel(model)) return model
  if (maskNames) return CUSTOM
  if (book.isConfigured(model)) return model
  // The asked name is from the person's settings, and is the one that an admin has to map or price.
  const asked = askedModelId === undefined || claudeModel(askedModelId) ? '' : deploymentName(askedModelId)
  return DEPLOYMENT.test(asked) ? asked : CUSTOM
}

/** A teammate's id is `aNAME-RANDOM`, where the model chose the name. */
export function sentAgentId(agentId: string): string {
  if (agentId === MAIN || /^a[\da-f]{16}$/.test(agentId)) return agentId
  return `a${/-([\da-f]{16})$/.exec(agentId)?.[1] ?? hash(agentId).toString(16)}`
}

/** Claude Code takes only a UUID for a session's id, but a transcript can hold any text there. */
export function sentSessionId(session: string): string {
  return /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(session) ? session : UNKNOWN
}

export function sentServerTool(name: string): string {
  return SERVER_TOOL.test(name) ? name : CUSTOM
}

export function sentEffort(effort: string | undefined): string {
  if (effort === undefined) return 'none'
  return EFFORTS.some((level) => level === effort) || /^\d{1,7}$/.test(effort) ? effort : CUSTOM
}
