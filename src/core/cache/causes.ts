type CauseInfo = {
  label: string
  /** Whether a person can prevent it by working differently. */
  avoidable: boolean
  remedy: string
  /** For a rebuild in the middle of a turn, where `remedy` would not have helped. */
  remedyInTurn?: string
}

/** The closed list of causes. The terminal, the command, the dashboards and the runbooks all print these words. */
export const CAUSES = {
  expired: {
    label: 'cache expired',
    avoidable: true,
    remedy: 'Run /compact before a break, or /clear when you come back to a new task.',
    remedyInTurn: 'A tool call or a permission prompt outlasted the cache. Run long commands in the background.',
  },
  model_changed: {
    label: 'model changed',
    avoidable: true,
    remedy: 'Pick the model at the start, or give the other model a subagent.',
  },
  effort_changed: {
    label: 'effort changed',
    avoidable: true,
    remedy: 'Set effort and thinking at the start, or just after /clear or /compact.',
  },
  tools_changed: {
    label: 'tool list changed',
    avoidable: true,
    remedy: 'Connect MCP servers and plugins before you start, and fix any that reconnect.',
  },
  tool_search: {
    label: 'tool search loaded a tool',
    avoidable: true,
    remedy: 'Have tool search load what a task needs at its start, or set ENABLE_TOOL_SEARCH=false if tools are few.',
  },
  system_prompt_changed: {
    label: 'system prompt changed',
    avoidable: true,
    remedy: 'Change output style and prompt-editing plugins between sessions, not during one.',
  },
  settings_changed: {
    label: 'request settings changed',
    avoidable: true,
    remedy: 'Switch fast mode and similar settings at the start, or just after /clear.',
  },
  history_changed: {
    label: 'earlier messages changed',
    avoidable: true,
    remedy: 'Look for a plugin or gateway that edits earlier messages.',
  },
  resume: {
    label: 'session resumed',
    avoidable: true,
    remedy: 'Resume with the same version, flags and plugins, or /compact before you quit.',
  },
  compaction: {
    label: 'compaction',
    avoidable: false,
    remedy: 'Expected: the summary is cached once, and later requests cost less.',
  },
  server_side: {
    label: 'lost by the provider',
    avoidable: false,
    remedy: 'Nothing changed here. If it repeats, check that your gateway keeps a session on one back end.',
  },
  unknown: {
    label: 'cause unknown',
    avoidable: false,
    remedy: 'If it repeats, compare Claude Code versions, plugins and gateways with a colleague.',
  },
} as const satisfies Record<string, CauseInfo>

export type Cause = keyof typeof CAUSES

export function remedyFor(cause: Cause, isInTurn: boolean): string {
  const { remedy, remedyInTurn }: CauseInfo = CAUSES[cause]
  return (isInTurn && remedyInTurn) || remedy
}

/** Every remedy of a cause, for where it is not known when its rebuilds came. */
export function remediesFor(cause: Cause): string {
  const { remedy, remedyInTurn }: CauseInfo = CAUSES[cause]
  return remedyInTurn ? `${remedy} Inside a turn: ${remedyInTurn}` : remedy
}

/** Claude Code's `lastMissCauses` and the API's `cache_miss_reason.type`, most telling first. */
const REPORTED: ReadonlyArray<readonly [reported: string, cause: Cause]> = [
  ['model_changed', 'model_changed'],
  ['ttl_expired_5m', 'expired'],
  ['ttl_expired_1h', 'expired'],
  ['tools_changed', 'tools_changed'],
  ['defer_loading_changed', 'tools_changed'],
  ['system_prompt_changed', 'system_prompt_changed'],
  ['system_changed', 'system_prompt_changed'],
  ['effort_changed', 'effort_changed'],
  ['thinking_mode_changed', 'effort_changed'],
  ['thinking_display_changed', 'settings_changed'],
  ['fast_mode_changed', 'settings_changed'],
  ['cache_scope_or_ttl_changed', 'settings_changed'],
  ['betas_changed', 'settings_changed'],
  ['auto_mode_changed', 'settings_changed'],
  ['overage_changed', 'settings_changed'],
  ['extra_body_changed', 'settings_changed'],
  ['messages_rewritten', 'history_changed'],
  ['messages_changed', 'history_changed'],
  ['likely_server_side', 'server_side'],
]

export function reportedCause(reported: readonly string[]): Cause | undefined {
  return REPORTED.find(([word]) => reported.includes(word))?.[1]
}
