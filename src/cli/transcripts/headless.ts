/** `claude -p`, the two Agent SDKs and the GitHub action. An editor or the desktop app has no prompt either, but a person. */
const HEADLESS_ENTRYPOINTS: readonly unknown[] = ['sdk-cli', 'sdk-ts', 'sdk-py', 'claude-code-github-action']

/** By a transcript row's `entrypoint`, which a session has as `CLAUDE_CODE_ENTRYPOINT`. */
export function isHeadless(entrypoint: unknown): boolean {
  return HEADLESS_ENTRYPOINTS.includes(entrypoint)
}
