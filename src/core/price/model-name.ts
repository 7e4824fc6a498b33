const FAMILY = '(?:opus|sonnet|haiku|fable|mythos)'
const VERSION = String.raw`\d{1,2}(?:[-.]\d{1,2})?`

/** A provider's id: a region and vendor prefix, the model, and then any dates and revisions. */
const PROVIDER_ID = new RegExp(
  String.raw`^(?:[a-z-]+\.){0,2}(claude-${FAMILY}-${VERSION}|claude-${VERSION}-${FAMILY})(?:-latest|[-@]\d{8}|-v\d+(?::\w+){0,2}){0,2}$`,
)
/** A gateway's name that holds a model's, such as `team-claude-opus-4-5-thinking`. */
const INSIDE_NAME = new RegExp(`claude-(?:${FAMILY}-${VERSION}(?![a-z0-9])|${VERSION}-${FAMILY}(?=-thinking$))`)
/** From Claude 4 on, Anthropic puts the family first. Some gateways keep the older order. */
const FAMILY_LAST = new RegExp(`^claude-(?![123]-)(${VERSION})-(${FAMILY})$`)

/** The words that Claude Code takes for a family's latest model. */
export const MODEL_ALIAS = /^(?:haiku|sonnet|opus|fable)(?:\[1m\])?$/i

function withoutWindow(id: string): string {
  return id.trim().replace(/\[\w+\]$/, '')
}

function lastPart(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1)
}

function tidy(claude: string | undefined): string | undefined {
  return claude?.replaceAll('.', '-').replace(FAMILY_LAST, 'claude-$2-$1').replace(/-0$/, '')
}

/** The model that `id` is a provider's spelling of, if it is one. */
export function providerModel(id: string): string | undefined {
  return tidy(PROVIDER_ID.exec(lastPart(withoutWindow(id)).toLowerCase())?.[1])
}

/** The Claude model that `id` names, as a provider or a gateway spells it. */
export function claudeModel(id: string): string | undefined {
  return providerModel(id) ?? tidy(INSIDE_NAME.exec(lastPart(id).toLowerCase())?.[0])
}

/** An id less the part of an ARN or a resource path that holds an account. */
export function deploymentName(id: string): string {
  const bare = withoutWindow(id)
  return /(^|\/)projects\//.test(bare) ? lastPart(bare) : bare.replace(/^.*\barn:(?:[^:]*:){4}/i, '')
}

/** One name for every spelling of a model. */
export function canonicalModel(id: string): string {
  return claudeModel(id) ?? deploymentName(id)
}
