import { version } from '../../../package.json'
import { billingOf, type PlanUse } from '../../core/billing.ts'
import type { ResourceName } from '../../core/catalogue.ts'
import { cleanText, listIn, type Options } from '../../core/settings/options.ts'
import { type Repository, sentRepository } from '../../core/settings/repository.ts'
import { attributeValue } from '../batch/measurements.ts'
import type { Run } from '../ports.ts'
import type { Environment } from './environment.ts'

/** Where GitHub Actions, GitLab, Jenkins, Azure Pipelines, TeamCity, CircleCI and Buildkite name what is running. */
const WORKFLOW_VARIABLES = [
  'GITHUB_WORKFLOW',
  'CI_JOB_NAME',
  'JOB_NAME',
  'BUILD_DEFINITIONNAME',
  'TEAMCITY_BUILDCONF_NAME',
  'CIRCLE_JOB',
  'BUILDKITE_PIPELINE_SLUG',
]

/** What Claude Code knows of the sender. The mod asks it, and the command reads its files. */
export type SenderSource = {
  version(): Promise<string | undefined>
  identity(): Promise<{ email?: string | undefined; kind?: string | undefined }>
  credentialKind(): Promise<string | undefined>
  repo(): Promise<Repository | null>
  run: Run
}

/** `repo` is for a request that was made in another repository than the source's. */
export type DescribeSender = (anonymous: string, plan: PlanUse, repo?: Repository | null) => Record<string, string>

/** With no domains, any address is. A domain covers those beneath it. */
function isWorkAddress(address: string, domains: string[]): boolean {
  const domain = address.slice(address.lastIndexOf('@') + 1).toLowerCase()
  const isUnder = (own: string): boolean => `.${domain}`.endsWith(`.${own.replace(/^[*@.]+/, '')}`)
  return domain !== '' && (domains.length === 0 || domains.some(isUnder))
}

async function userOf(
  host: SenderSource,
  options: Options,
  { variables, gitConfig }: Environment,
  email: string | undefined,
): Promise<string | undefined> {
  const login = variables.USER ?? variables.LOGNAME ?? variables.USERNAME
  if (options.identify === 'login') return login?.toLowerCase()
  if (options.identify !== 'email') return undefined
  const domains = listIn(options.emailDomains)
  if (email && isWorkAddress(email, domains)) return email.toLowerCase()
  const inGit = await host.run(['git', 'config', gitConfig, '--includes', 'user.email'])
  return (isWorkAddress(inGit, domains) ? inGit : login)?.toLowerCase()
}

/** Answers what is said about the sender, given the installation's anonymous user. */
export async function describeSender(
  host: SenderSource,
  options: Options,
  environment: Environment,
  extra: Record<string, string>,
): Promise<DescribeSender> {
  const [hostVersion, identity, ownRepo] = await Promise.all([
    host.version(),
    host.identity().catch(() => undefined),
    options.repository === true ? host.repo().catch(() => null) : null,
  ])
  const user = cleanText(options.user) ?? (await userOf(host, options, environment, identity?.email))
  const { variables, provider, isCi: ci } = environment
  // Claude Code tells only a managed mod how the session is signed in.
  const hasApiKey =
    identity?.kind === undefined
      ? variables.HAS_API_KEY === 'true' || (await host.credentialKind()) === 'api-key'
      : ['api-key', 'console'].includes(identity.kind)

  return (anonymous, plan, repo = ownRepo) => {
    const repository = repo ? sentRepository(repo, listIn(options.repositoryOwners)) : undefined
    // A workflow's name can give away its repository's.
    const workflow = ci && repository ? WORKFLOW_VARIABLES.map((name) => variables[name]).find(Boolean) : undefined

    const chosen: Partial<Record<ResourceName, string | undefined>> = {
      'service.version': version,
      'claude_code.version': hostVersion,
      provider,
      billing: billingOf({ provider, hasApiKey, stated: options.billing }, plan),
      ci: String(ci),
      user,
      team: cleanText(options.team),
      repository,
      workflow,
    }
    const attributes = [
      ...Object.entries({ 'service.name': 'turnmeter', user: ci ? 'ci' : anonymous, ...extra }),
      ...Object.entries(chosen),
    ]
    return Object.fromEntries(attributes.flatMap(([name, value]) => (value ? [[name, attributeValue(value)]] : [])))
  }
}
