// Claude Code's `otelHeadersHelper` setting: a command that prints the headers to go with the standard variables.
import { cleanText } from '../../core/settings/options.ts'
import type { SettingsContent } from '../../core/settings/settings-file.ts'
import { NotSent } from '../delivery/transport.ts'
import type { Post, Run } from '../ports.ts'
import { isRecent } from '../spool/health.ts'

/** As often as Claude Code runs it for its own exporter. */
const REFRESH_MS = 29 * 60_000
const TIMEOUT_MS = 30_000

/** The setting is a program's path, which may hold spaces, or else a command line. */
const PATH_OR_COMMAND = 'if [ -f "$0" ]; then exec "$0"; else eval "$0"; fi'

function headersIn(output: string): Record<string, string> {
  try {
    const entries = Object.entries<string>(JSON.parse(output))
    if (output.startsWith('{') && entries.every(([, value]) => typeof value === 'string')) {
      return Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), value]))
    }
  } catch {}
  const fix = 'Run it in a shell: it must print a JSON object of strings.'
  throw new NotSent({ error: "the otelHeadersHelper in Claude Code's settings gave no headers", fix })
}

/** Adds the helper's headers to each post, if there is one. It runs again once its token is old or refused. */
export function withHelperHeaders(
  post: Post,
  host: { now(): number; run: Run },
  settings: readonly SettingsContent[],
  isWindows: boolean,
): Post {
  const helper = settings.map((file) => cleanText(file.otelHeadersHelper)).findLast(Boolean)
  if (!helper) return post
  const argv = isWindows ? ['cmd.exe', '/d', '/c', helper] : ['/bin/sh', '-c', PATH_OR_COMMAND, helper]
  let output = Promise.resolve('')
  let ranAt: number | undefined
  return async (url, headers, ...rest) => {
    if (!isRecent(ranAt, REFRESH_MS, host.now())) [output, ranAt] = [host.run(argv, TIMEOUT_MS), host.now()]
    const added = await output.then(headersIn).catch((error) => {
      ranAt = undefined
      throw error
    })
    const reply = await post(url, { ...headers, ...added }, ...rest)
    if (reply.status === 401 || reply.status === 403) ranAt = undefined
    return reply
  }
}
