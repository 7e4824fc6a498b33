import { version } from '../../../package.json'
import type { ResourceName } from '../../core/catalogue.ts'
import { UNKNOWN } from '../../core/request.ts'
import { cleanText, type Options } from '../../core/settings/options.ts'
import { attributeValue } from '../../export/batch/measurements.ts'
import type { Host } from '../host.ts'
import { CLOUDS, type Environment } from './environment.ts'

/** `kind` is how the session is signed in, which the host tells only a managed mod. */
export function billingOf(
  provider: string,
  kind: string | undefined,
  hasPlanLimits: boolean,
  hasApiKey: boolean,
): string {
  if (CLOUDS.includes(provider)) return 'cloud'
  if (hasPlanLimits || kind === 'claude.ai' || kind === 'oauth-token') return 'subscription'
  return kind === 'api-key' || kind === 'console' || (kind === undefined && hasApiKey) ? 'api' : UNKNOWN
}

/** `owner/name` from a hosted remote. A remote on a local disk would give away a path, so it gives only its last part. */
export function repositoryName(remote: string | null, root: string): string {
  const hosted = /^(?:(?!file:)[a-z+]+:\/\/[^/]+\/|[^/\\:]{2,}:(?!\/\/))(.+)$/i.exec(remote ?? '')?.[1]
  const parts = (hosted ?? root).replace(/(\.git)?[/\\]*$/, '').split(/[/\\]/)
  return parts
    .filter((part) => part !== '_git')
    .slice(hosted ? -2 : -1)
    .join('/')
}

async function userOf(
  host: Host,
  options: Options,
  { variables, gitConfig }: Environment,
  email: string | undefined,
): Promise<string | undefined> {
  const login = variables.USER ?? variables.LOGNAME ?? variables.USERNAME
  if (options.identify === 'login') return login?.toLowerCase()
  if (options.identify !== 'email') return undefined
  return (email || (await host.run(['git', 'config', gitConfig, '--includes', 'user.email'])) || login)?.toLowerCase()
}

/** Answers what is said about the sender, given the installation's anonymous user. */
export async function describeSender(
  host: Host,
  options: Options,
  environment: Environment,
  extra: Record<string, string>,
  hasPlanLimits: () => boolean,
): Promise<(anonymous: string) => Record<string, string>> {
  const [hostVersion, identity, repo] = await Promise.all([
    host.version(),
    host.identity().catch(() => undefined),
    options.repository === true ? host.repo().catch(() => null) : null,
  ])
  const user = cleanText(options.user) ?? (await userOf(host, options, environment, identity?.email))
  const { variables, provider, isCi: ci } = environment
  const hasApiKey =
    identity?.kind === undefined && (variables.HAS_API_KEY === 'true' || (await host.credentialKind()) === 'api-key')

  return (anonymous) => {
    const chosen: Partial<Record<ResourceName, string | undefined>> = {
      'service.version': version,
      'claude_code.version': hostVersion,
      provider,
      billing: billingOf(provider, identity?.kind, hasPlanLimits(), hasApiKey),
      ci: String(ci),
      user,
      team: cleanText(options.team),
      repository: repo ? repositoryName(repo.remote, repo.root) : undefined,
    }
    const attributes = [
      ...Object.entries({ 'service.name': 'turnmeter', user: ci ? 'ci' : anonymous, ...extra }),
      ...Object.entries(chosen),
    ]
    return Object.fromEntries(attributes.flatMap(([name, value]) => (value ? [[name, attributeValue(value)]] : [])))
  }
}
