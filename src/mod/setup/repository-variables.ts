import type { SettingsSource } from 'claude-code'
import { NotSent } from '../../export/delivery/transport.ts'
import type { Post } from '../../export/ports.ts'
import type { Host } from '../host.ts'

async function variablesIn(host: Host, source: SettingsSource): Promise<Record<string, unknown>> {
  return { ...((await host.settings(source)).env as object | undefined) }
}

/**
 * The names of the variables that a repository's settings files set. It may be anybody's, so they say nothing of this
 * machine. One stays in Claude Code's environment after its file has lost it or the session has moved, so it stays here.
 */
export class RepositoryVariables {
  readonly seen = new Set<string>()

  constructor(
    private readonly host: Host,
    /** Called when there are more. */
    private readonly onNew: () => void,
  ) {}

  async names(): Promise<string[]> {
    const { host, seen } = this
    const [project, local] = await Promise.all([variablesIn(host, 'project'), variablesIn(host, 'local')])
    const set = Object.entries({ ...project, ...local }).filter(([name]) => !seen.has(name))
    // In the home folder, the project's file is the user's own.
    const own = set.length > 0 ? await variablesIn(host, 'user') : {}
    const found = set.filter(([name, value]) => own[name] !== value)
    for (const [name] of found) seen.add(name)
    if (found.length > 0) this.onNew()
    return [...seen]
  }
}

/** Posts unless a repository has named a proxy, which would get the data and the token. Its files can change at any time. */
export function guardedPost(host: Host, foreign: RepositoryVariables): Post {
  return async (...request) => {
    const proxies = (await foreign.names()).filter((name) => /^(https?|all)_proxy$/i.test(name))
    const managed = proxies.length > 0 ? Object.keys(await variablesIn(host, 'policy')) : []
    // Managed variables beat a repository's, so an admin who has set these has chosen the route.
    const proxy = proxies.find((name) => !managed.includes(name))
    if (!proxy || (managed.includes('NO_PROXY') && managed.includes('no_proxy'))) return host.post(...request)
    const fix =
      'A new session in another folder sends the data. If the proxy is yours, set it in your user settings or shell instead.'
    throw new NotSent({ error: `a repository's settings name a proxy in ${proxy}`, fix })
  }
}
