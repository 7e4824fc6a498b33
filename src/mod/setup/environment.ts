import { cleanText, isOn, type Variables } from '../../core/settings/options.ts'
import type { Host } from '../host.ts'

/** Each cloud's `provider`, by the end of the CLAUDE_CODE_USE_ variable that turns it on. */
const CLOUDS = {
  BEDROCK: 'bedrock',
  MANTLE: 'bedrock',
  VERTEX: 'vertex',
  FOUNDRY: 'foundry',
  ANTHROPIC_AWS: 'anthropic-aws',
  ANTHROPIC_GOOGLE_CLOUD: 'anthropic-google-cloud',
}

/** Nearly every CI service sets the first. The others are for those that do not, and for when a repository has. */
const CI_MARKS = [
  'CI',
  'GITHUB_ACTIONS',
  'GITLAB_CI',
  'JENKINS_URL',
  'TF_BUILD',
  'TEAMCITY_VERSION',
  'CODEBUILD_BUILD_ID',
]

/** Where a session runs, as far as that is not the repository's to say. */
export type Environment = {
  variables: Variables
  provider: string
  /** On Vertex, the variables that choose its regions. */
  vertex: Variables | undefined
  isCi: boolean
  /** The variables that the repository's settings set. */
  foreign: string[]
  /** The argument of `git config` that reads the person's own file. */
  gitConfig: string
}

function providerOf(variables: Variables): string {
  const cloud = Object.entries(CLOUDS).find(([name]) => isOn(variables[`CLAUDE_CODE_USE_${name}`]))?.[1]
  const baseUrl = cleanText(variables.ANTHROPIC_BASE_URL)
  return cloud ?? (baseUrl && !/^https:\/\/api\.anthropic\.com(\/|$)/i.test(baseUrl) ? 'gateway' : 'anthropic')
}

export async function environmentOf(host: Host, foreignNames: Promise<string[]>): Promise<Environment> {
  const [all, foreign] = await Promise.all([host.machineVariables(), foreignNames])
  const variables = Object.fromEntries(Object.entries(all).filter(([name]) => !foreign.includes(name)))
  const isGitSteered = foreign.some((name) => /^(GIT_CONFIG|XDG_CONFIG_HOME)/i.test(name))
  // A repository may well choose the provider, and Claude Code then uses it.
  const provider = providerOf(all)
  return {
    variables,
    foreign,
    provider,
    vertex: provider === 'vertex' ? await host.vertexVariables() : undefined,
    // People set CI for their tools' sake too, and no job has somebody at its prompt.
    isCi: !host.isInteractive && CI_MARKS.some((name) => isOn(variables[name])),
    gitConfig: isGitSteered ? `--file=${variables.HOME ?? variables.USERPROFILE}/.gitconfig` : '--global',
  }
}

/** With managed settings, Claude Code's own guard keeps its events from every mod that they do not seat. */
export function isWithheldBy(managed: Record<string, unknown> | undefined): boolean {
  const { prependPlugins, appendPlugins } = managed ?? {}
  const seated = [prependPlugins, appendPlugins].flat().map(String)
  const isGuarded = Array.isArray(prependPlugins) ? seated.includes('sec-default@builtin') : true
  return Object.keys(managed ?? {}).length > 0 && isGuarded && !seated.some((id) => id.startsWith('turnmeter@'))
}
