import type { Request, Surcharges } from '../request.ts'
import type { Variables } from '../settings/options.ts'
import { claudeModel } from './model-name.ts'

/** What fast mode multiplies a price by. A test holds these to Claude Code's. */
export const FAST_FACTORS: ReadonlyMap<string, number> = new Map([
  ['claude-opus-4-6', 6],
  ['claude-opus-4-7', 6],
  ['claude-opus-4-8', 2],
  ['claude-opus-5', 2],
  ['claude-opus-5-5', 2],
  ['claude-opus-5-6', 2],
  ['claude-fable-5-2', 2],
  ['claude-mythos-5-2', 2],
])

export const WEB_SEARCH_USD = 0.01
const US_ONLY_FACTOR = 1.1
const REGIONAL_FACTOR = 1.1

/** Models from before Sonnet 4.5 cost the same on every endpoint. */
const ONE_PRICE_EVERYWHERE = /^claude-(?:3|(?:opus|sonnet)-4(?:-1)?$)/
/** Every Bedrock id is served in one region or geography, unless it starts with `global.`. */
const REGIONAL_BEDROCK_ID = /(?:^|\/)(?!global\.)(?:[a-z-]+\.)?anthropic\.claude-/i

/** What the surcharges that Claude Code's own total knows of multiply a model's list rates by. */
export function hostFactor(model: string, { isFast, isUsOnly }: Surcharges): number {
  return ((isFast && FAST_FACTORS.get(model)) || 1) * (isUsOnly ? US_ONLY_FACTOR : 1)
}

/** The surcharge that Claude Code's own total leaves out. */
export function regionalFactor(model: string): number {
  return ONE_PRICE_EVERYWHERE.test(model) ? 1 : REGIONAL_FACTOR
}

export function isRegionalBedrockId(id: string): boolean {
  return REGIONAL_BEDROCK_ID.test(id)
}

/**
 * On Vertex the region is in no id. Claude Code takes it from the model's own variable, such as
 * VERTEX_REGION_CLAUDE_4_6_SONNET or VERTEX_REGION_CLAUDE_HAIKU_4_5, then from CLOUD_ML_REGION, and else uses us-east5.
 */
function isRegionalOnVertex(id: string, variables: Variables): boolean {
  const [, family, ...numbers] = (claudeModel(id) ?? '').toUpperCase().split('-')
  const version = numbers.join('_')
  const own =
    variables[`VERTEX_REGION_CLAUDE_${version}_${family}`] || variables[`VERTEX_REGION_CLAUDE_${family}_${version}`]
  return (own || variables.CLOUD_ML_REGION)?.trim() !== 'global'
}

/** `vertex` is the variables of a session that runs on Vertex, and absent for any other. */
export function isRegional(ids: Pick<Request, 'modelId' | 'askedModelId'>, vertex: Variables | undefined): boolean {
  const { modelId, askedModelId = modelId } = ids
  if (vertex) return isRegionalOnVertex(askedModelId, vertex)
  // Bedrock's answer usually leaves the region out, so the asked id comes first.
  return isRegionalBedrockId(askedModelId.includes('anthropic.') ? askedModelId : modelId)
}
