import type { ToolName } from '../tool-call.ts'

/** What happened in a loop between one request and the next, as far as it can explain a rebuild. */
export type LeadUp = {
  /** Whether a prompt began a new turn. */
  hasPrompt: boolean
  hasSearchedTools: boolean
  /** The most telling thing in it, in words: a skill, else the prompt, else the last tool call. */
  what: string | undefined
  hasSkill: boolean
}

export const NO_LEAD_UP: LeadUp = { hasPrompt: false, hasSearchedTools: false, what: undefined, hasSkill: false }

export function withPrompt(leadUp: LeadUp): LeadUp {
  return { ...leadUp, hasPrompt: true, what: leadUp.hasSkill ? leadUp.what : 'a prompt' }
}

export function withToolCall(leadUp: LeadUp, { tool, kind, target }: ToolName): LeadUp {
  const isSkill = kind === 'skill'
  return {
    hasPrompt: leadUp.hasPrompt,
    hasSearchedTools: leadUp.hasSearchedTools || tool === 'ToolSearch',
    what: isSkill ? `skill ${target}` : leadUp.hasSkill ? leadUp.what : tool,
    hasSkill: leadUp.hasSkill || isSkill,
  }
}
