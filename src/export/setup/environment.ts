import { cleanText, isOn, type Variables } from '../../core/settings/options.ts'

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

export function environmentIn(all: Variables, foreign: string[], isInteractive: boolean): Environment {
  const variables = Object.fromEntries(Object.entries(all).filter(([name]) => !foreign.includes(name)))
  const isGitSteered = foreign.some((name) => /^(GIT_CONFIG|XDG_CONFIG_HOME)/i.test(name))
  return {
    variables,
    foreign,
    // A repository may well choose the provider, and Claude Code then uses it.
    provider: providerOf(all),
    // People set CI for their tools' sake too, and no job has somebody at its prompt.
    isCi: !isInteractive && CI_MARKS.some((name) => isOn(variables[name])),
    gitConfig: isGitSteered ? `--file=${variables.HOME ?? variables.USERPROFILE}/.gitconfig` : '--global',
  }
}
