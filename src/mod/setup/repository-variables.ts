import type { SettingsSource } from 'claude-code'
import { NotSent } from '../../export/delivery/transport.ts'
import type { Post } from '../../export/ports.ts'
import type { Host } from '../host.ts'

async function variablesIn(host: Host, source: SettingsSource): Promise<Record<string, unknown>> {
  return { ...((await host.settings(source)).env as object | undefined) }
}

/** The variables that the repository's own settings files set. It may be anybody's, so they say nothing of this machine. */
export async function repositoryVariables(host: Host): Promise<string[]> {
  const [project, local] = await Promise.all([variablesIn(host, 'project'), variablesIn(host, 'local')])
  const set = Object.entries({ ...project, ...local })
  // In the home folder, the project's file is the user's own.
  const own = set.length > 0 ? await variablesIn(host, 'user') : {}
  return set.filter(([name, value]) => own[name] !== value).map(([name]) => name)
}

/** Posts unless a repository has named a proxy, which would get the data and the token. Its files can change at any time. */
export function guardedPost(host: Host): Post {
  return async (...request) => {
    const proxies = (await repositoryVariables(host)).filter((name) => /^(https?|all)_proxy$/i.test(name))
    const managed = proxies.length > 0 ? Object.keys(await variablesIn(host, 'policy')) : []
    // Managed variables beat a repository's, so an admin who has set these has chosen the route.
    const proxy = proxies.find((name) => !managed.includes(name))
    if (!proxy || (managed.includes('NO_PROXY') && managed.includes('no_proxy'))) return host.post(...request)
    const fix =
      'A session in another folder sends the data. If the proxy is yours, set it in your user settings or shell instead.'
    throw new NotSent({ error: `a repository's settings name a proxy in ${proxy}`, fix })
  }
}
