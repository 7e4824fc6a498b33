import type { SessionContextUsage } from 'claude-code'

export type Limits = {
  /** What the context is a share of: the auto-compaction window, or the model's when that is off. */
  window: number
  /** Absent when auto-compaction is off. */
  compactAt: number | undefined
  /** Whether this is the model's default, which Claude Code may lower as it first sends that model a request. */
  isDefault: boolean
}

/** The end of the window that Claude Code keeps for the summary. */
const SUMMARY_TOKENS = 20_000

/**
 * The limits as /context has them. That overlooks CLAUDE_AUTOCOMPACT_PCT_OVERRIDE, given here as `percent`: at 50 it
 * shows a 200k window that compacts at 167k, while Claude Code compacts at half of 180k.
 */
export function limitsOf({ window, breakdown }: SessionContextUsage, percent = ''): Limits {
  const { rawMaxTokens = window, autoCompactThreshold, autocompactSource } = breakdown ?? {}
  const early = Math.floor(((rawMaxTokens - SUMMARY_TOKENS) * Number.parseFloat(percent)) / 100)
  const isEarly = early > 0 && early < (autoCompactThreshold ?? 0)
  const limits = isEarly
    ? { window: early, compactAt: early }
    : { window: rawMaxTokens, compactAt: autoCompactThreshold }
  return { ...limits, isDefault: autocompactSource === 'model-default' }
}
