import { version } from '../../package.json'
import type { ResourceName } from '../export/catalogue.ts'
import type { Machine } from '../export/installation.ts'
import { attributeValue } from '../export/measurements.ts'
import { within } from '../export/ports.ts'
import { UNKNOWN } from '../record/request.ts'
import type { Variables } from '../settings/destination.ts'
import { type Options, typed } from '../settings/options.ts'
import type { Host } from './host.ts'

const CLOUDS = { bedrock: 'BEDROCK', vertex: 'VERTEX', foundry: 'FOUNDRY' }

const READ_WAIT_MS = 1000

function isOn(value: string | undefined): boolean {
  return !/^(0|false|no|off|)$/i.test(value?.trim() ?? '')
}

/** Nearly every CI service sets CI; Jenkins, Azure Pipelines, TeamCity and CodeBuild have only their own. */
export function isCi(variables: Variables): boolean {
  const { CI, JENKINS_URL, TF_BUILD, TEAMCITY_VERSION, CODEBUILD_BUILD_ID } = variables
  return [CI, JENKINS_URL, TF_BUILD, TEAMCITY_VERSION, CODEBUILD_BUILD_ID].some(isOn)
}

export async function machineOf(host: Host, variables: Variables): Promise<Machine> {
  const kernel = (name: string): Promise<string> => host.files.read(`/proc/sys/kernel/${name}`).catch(() => '')
  const reads = Promise.all([kernel('hostname'), kernel('random/boot_id')])
  const [linuxName, bootId = ''] = (await within(host, READ_WAIT_MS, reads)) ?? []
  return { hostName: linuxName || variables.COMPUTERNAME || (await host.run(['hostname'])), bootId }
}

export function providerOf(variables: Variables): string {
  const cloud = Object.entries(CLOUDS).find(([, name]) => isOn(variables[`CLAUDE_CODE_USE_${name}`]))
  const baseUrl = typed(variables.ANTHROPIC_BASE_URL)
  return cloud?.[0] ?? (baseUrl && !/^https:\/\/api\.anthropic\.com(\/|$)/i.test(baseUrl) ? 'gateway' : 'anthropic')
}

/** `kind` is how the session is signed in, which the host tells only a managed mod. */
export function billingOf(
  provider: string,
  kind: string | undefined,
  hasPlanLimits: boolean,
  hasApiKey: boolean,
): string {
  if (provider in CLOUDS) return 'cloud'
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
  variables: Variables,
  email: string | undefined,
): Promise<string | undefined> {
  const login = variables.USER ?? variables.LOGNAME ?? variables.USERNAME
  if (options.identify === 'login') return login?.toLowerCase()
  if (options.identify !== 'email') return undefined
  // --global, since a cloned repository has no say in who is using it.
  return (email || (await host.run(['git', 'config', '--global', '--includes', 'user.email'])) || login)?.toLowerCase()
}

/** Answers what is said about the sender, given the installation's anonymous user. */
export async function describeSender(
  host: Host,
  options: Options,
  variables: Variables,
  extra: Record<string, string>,
  hasPlanLimits: () => boolean,
): Promise<(anonymous: string) => Record<string, string>> {
  const [hostVersion, identity, repo] = await Promise.all([
    host.version(),
    host.identity().catch(() => undefined),
    options.repository === true ? host.repo().catch(() => null) : null,
  ])
  const user = typed(options.user) ?? (await userOf(host, options, variables, identity?.email))
  const provider = providerOf(variables)
  const hasApiKey =
    identity?.kind === undefined && (variables.HAS_API_KEY === 'true' || (await host.credentialKind()) === 'api-key')
  const ci = isCi(variables)

  return (anonymous) => {
    const chosen: Partial<Record<ResourceName, string | undefined>> = {
      'service.version': version,
      'claude_code.version': hostVersion,
      provider,
      billing: billingOf(provider, identity?.kind, hasPlanLimits(), hasApiKey),
      ci: String(ci),
      user,
      team: typed(options.team),
      repository: repo ? repositoryName(repo.remote, repo.root) : undefined,
    }
    const attributes = [
      ...Object.entries({ 'service.name': 'turnmeter', user: ci ? 'ci' : anonymous, ...extra }),
      ...Object.entries(chosen),
    ]
    return Object.fromEntries(attributes.flatMap(([name, value]) => (value ? [[name, attributeValue(value)]] : [])))
  }
}
