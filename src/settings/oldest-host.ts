/** The oldest Claude Code whose API has everything that the mod uses. The tests run on it too. */
export const OLDEST_CLAUDE_CODE = '2.1.334'
