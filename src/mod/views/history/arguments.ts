/** These delete, send data, write a file or start another Claude Code. */
const SHELL_ONLY = /^(forget$|backfill$|doctor$|--apply$|--undo$|--html(?==|$))/i

/** Splits at spaces outside quotes. Nothing is expanded, and a backslash is itself, as in a Windows path. */
export function wordsOf(typed: string): string[] {
  const words = typed.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'))
}

/** The word that `/turnmeter` must not pass on. The command can find one in any place, but a project may have its name. */
export function shellOnlyWord(words: readonly string[]): string | undefined {
  const isProject = (index: number): boolean =>
    words[index - 1]?.toLowerCase() === '--project' && !words[index]?.startsWith('-')
  return words.map((word, index) => !isProject(index) && SHELL_ONLY.exec(word)?.[0]).find(Boolean) || undefined
}

/** To the command, `session` with no id means the latest session, which may be in another window. */
export function withSession(words: readonly string[], sessionId: string): readonly string[] {
  const [first, second = '-'] = words
  return first?.toLowerCase() === 'session' && second.startsWith('-') ? words.toSpliced(1, 0, sessionId) : words
}
