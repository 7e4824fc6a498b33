/** The oldest Claude Code that meters right: earlier ones report a doubled prompt after an advisor step. The tests run on it too. */
export const OLDEST_CLAUDE_CODE = '2.1.347'
