import type { FsStat, ProcessRunInit, ProcessRunResult, SessionUsage } from 'claude-code'

export type ViewName = 'band' | 'usage' | 'history' | 'replay'

/** What the views ask of Claude Code beyond a session's `Host`. `hooks/views.ts` builds it from `$`. */
export type ViewHost = {
  /** With the estimate by category, which takes milliseconds and alone has the auto-compaction threshold. */
  breakdown(): Promise<SessionUsage>
  /** CLAUDE_AUTOCOMPACT_PCT_OVERRIDE. */
  compactPercent(): Promise<string | undefined>
  model(): Promise<string>
  root(): Promise<string>
  cwd(): Promise<string>
  pluginRoot: string
  /** PATH. */
  path(): Promise<string | undefined>
  run(argv: string[], init: ProcessRunInit): Promise<ProcessRunResult>
  stat(path: string): Promise<FsStat>
  redraw(view: ViewName): Promise<unknown>
  /** Answers whether any surface draws the pane. One that `isFull` takes the whole window. */
  open(view: ViewName, isFull: boolean): Promise<boolean>
  close(view: ViewName): Promise<unknown>
  scrollToTop(view: ViewName): Promise<unknown>
  keep(part: keyof KeptViews, value: unknown): Promise<unknown>
}

/** What the copy of the mod before a hot reload left behind. */
export type KeptViews = { usage?: unknown; edits?: unknown }
