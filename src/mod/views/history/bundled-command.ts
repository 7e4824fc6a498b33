import { messageOf } from '../../../core/format/text.ts'
import { within } from '../../../export/ports.ts'
import type { Session } from '../../session.ts'
import type { ViewHost } from '../host.ts'

/** The most that Claude Code allows. A first run reads every transcript. */
const TIMEOUT_MS = 600_000
const STAT_WAIT_MS = 500

/**
 * Claude Code ignores these in a repository's settings, so their values are the person's own. They say where the
 * transcripts, the history and the index are: to empty one would let a repository move those.
 */
const PLACES = /^(HOME|USERPROFILE|(LOCAL)?APPDATA|XDG_(DATA|CACHE|CONFIG|STATE)_HOME|CLAUDE_CONFIG_DIR|SystemRoot)$/i

const POSIX = { separator: ':', absolute: /^\//, usualPath: '/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin' }
const WINDOWS = { separator: ';', absolute: /^([a-z]:|\\)[\\/]/i, usualPath: 'C:\\Program Files\\nodejs' }

const isPath = (name: string): boolean => name.toUpperCase() === 'PATH'

/** What to lay over Claude Code's variables, so that those in `foreign` have no say. `root` tells the platform. */
export function overridesFor(foreign: readonly string[], path: string, root: string): Record<string, string> {
  const { separator, absolute, usualPath } = root.startsWith('/') ? POSIX : WINDOWS
  // A relative entry, such as node_modules/.bin, would find the repository's programs.
  const own = path.split(separator).filter((folder) => absolute.test(folder))
  const PATH = (!foreign.some(isPath) && own.join(separator)) || usualPath
  const names = foreign.filter((name) => !PLACES.test(name))
  return { ...Object.fromEntries(names.map((name) => [name, isPath(name) ? PATH : ''])), NODE_OPTIONS: '', PATH }
}

/** The `turnmeter` command in the plugin's folder, run with nothing that a repository's settings have chosen. */
export class BundledCommand {
  constructor(
    private readonly session: Session,
    private readonly host: ViewHost,
  ) {}

  /** Answers all that it printed, with its colours, or why it could not run. */
  async run(args: readonly string[], columns: number): Promise<string> {
    const { pluginRoot: root } = this.host
    try {
      const [path = '', folder, foreign] = await Promise.all([
        this.host.path(),
        this.host.cwd(),
        this.session.foreign.names(),
        // Only the journal has the last second's readings of a plan.
        this.session.journal.flush(),
      ])
      const look = { COLUMNS: `${columns}`, FORCE_COLOR: '1', NO_COLOR: '' }
      const env = { ...overridesFor(foreign, path, root), ...look }
      const argv = ['node', `${root}/bin/start-from-mod.cjs`, folder, ...args]
      const { stdout, stderr, exitCode } = await this.host.run(argv, { cwd: root, env, timeoutMs: TIMEOUT_MS })
      return (stderr + stdout).trimEnd() || `The command printed nothing, and ended with code ${exitCode}.`
    } catch (error) {
      if (!/failed to start: ENOENT/.test(messageOf(error))) return `The command did not finish: ${messageOf(error)}`
      const where = [...this.session.foreign.seen].some(isPath)
        ? "in the system's folders. The PATH is not searched, since this repository's settings set it"
        : 'on the PATH. Install it from https://nodejs.org, then start Claude Code again'
      return `History needs Node 20 or later, and there is no "node" ${where}.`
    }
  }

  /** How to get the command outside Claude Code. An installed plugin's folder changes by version, and its marketplace's stays. */
  async shellAdvice(): Promise<string> {
    const { pluginRoot: root } = this.host
    const lasting = root.replace(/cache([\\/][^\\/]+)[\\/]turnmeter[\\/][^\\/]+$/, 'marketplaces$1')
    const bin = `${lasting}${root.startsWith('/') ? '/' : '\\'}bin`
    // A disk that does not answer must not keep the status from saying so.
    return within(this.session.host, STAT_WAIT_MS, this.host.stat(`${bin}/turnmeter`)).then(
      () => `for turnmeter in your own shell, add this folder to your PATH: ${bin}`,
      () => `for turnmeter in your own shell, run this after each update: npm install -g --install-links "${root}"`,
    )
  }
}
