// Claude Code hands a status line's command a JSON object on standard input, which names the session.
import { isatty } from 'node:tty'

/** Claude Code writes it as the command starts. A pipe that stays silent for this long is someone else's. */
const WAIT_MS = 500
const MAX_LENGTH = 1024 * 1024

/** The `session_id` on standard input, if there is one. A terminal is not read, and a pipe need not close. */
export function sessionOnInput(): Promise<string | undefined> {
  if (isatty(0)) return Promise.resolve(undefined)
  return new Promise((resolve) => {
    let text = ''
    // On a busy machine the time can be up before Node has looked at the pipe, which it does before an immediate.
    const timer = setTimeout(() => setImmediate(finish), WAIT_MS)

    function finish(id?: unknown): void {
      clearTimeout(timer)
      process.stdin.destroy()
      resolve(typeof id === 'string' && id !== '' ? id : undefined)
    }

    function take(piece: string): void {
      text += piece
      try {
        finish(JSON.parse(text.trim())?.session_id)
      } catch {
        // The rest of the object may still come.
        if (text.length > MAX_LENGTH) finish()
      }
    }

    process.stdin
      .setEncoding('utf8')
      .on('data', take)
      .on('end', () => finish())
      .on('error', () => finish())
  })
}
