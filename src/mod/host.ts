import type { SessionIdentity, SessionRepo, SettingsSource, VcsDetectResult } from 'claude-code'
import type { Variables } from '../core/settings/options.ts'
import type { Post, VersionedFiles } from '../export/ports.ts'
import type { MeterHost } from './meter/reading.ts'
import type { StatePort } from './reload-handoff.ts'

/** Everything that a session asks of Claude Code. `hooks/register.ts` builds it from `$`. */
export type Host = MeterHost & {
  isInteractive: boolean
  entrypoint(): Promise<string | undefined>
  files: VersionedFiles
  post: Post
  /** The standard OTEL_* variables. */
  otelVariables(): Promise<Variables>
  /** The variables that say where Claude Code runs and whom it talks to. */
  machineVariables(): Promise<Variables>
  vertexVariables(): Promise<Variables>
  dataFolder(): Promise<string>
  settings(source: SettingsSource): Promise<Record<string, unknown>>
  version(): Promise<string>
  identity(): Promise<SessionIdentity>
  credentialKind(): Promise<string | undefined>
  repo(): Promise<SessionRepo | null>
  /** The folder that the session began in, or was moved to. */
  root(): Promise<string>
  workingCopy(): Promise<VcsDetectResult>
  transcriptPath(): Promise<string>
  /** Answers what the program printed, or '' if it failed. */
  run(argv: string[], timeoutMs?: number): Promise<string>
  /** The value in `$.state` that a hot reload hands on. */
  unspooled: StatePort
  /** A dim line for the person, which the model does not see. */
  say(text: string): void
  /** Through the person's own channel for notifications. */
  notify(text: string): Promise<unknown>
  debug(text: string): void
}
