export type OptionInfo = {
  type: 'string' | 'boolean' | 'number'
  title: string
  description: string
  default?: string | boolean | number
  options?: readonly string[]
  sensitive?: boolean
}

/** The values that the host hands to `register`. */
export type Options = Readonly<Record<string, unknown>>

/** Environment variables by name. */
export type Variables = Readonly<Record<string, string | undefined>>

/** The options for metering, export and routing. The plugin's manifest and the reference page are generated from them. */
export const METER_OPTIONS = {
  endpoint: {
    type: 'string',
    title: 'Collector URL',
    description:
      'An OTLP/HTTP address such as https://collector.example.com:4318. When set, OTEL_* variables are ignored.',
    default: '',
  },
  headers: {
    type: 'string',
    title: 'Collector headers',
    description: 'Sent with each export, as Authorization=Bearer TOKEN. Separate several with commas.',
    default: '',
    sensitive: true,
  },
  identify: {
    type: 'string',
    title: 'Identify me by',
    description: "anonymous sends a random id. email sends the account's address, else git's, else the login name.",
    default: 'anonymous',
    options: ['anonymous', 'email', 'login'],
  },
  emailDomains: {
    type: 'string',
    title: 'Email domains',
    description:
      'With identify set to email, sends only an address in these domains, as example.com, example.org. For any other it sends the login name.',
    default: '',
  },
  user: {
    type: 'string',
    title: 'User name',
    description: 'A name to send as the user, in place of what identify finds.',
    default: '',
  },
  team: { type: 'string', title: 'Team', description: 'A team name to send.', default: '' },
  repository: {
    type: 'boolean',
    title: 'Send the repository name',
    description: "Sends the repository's owner/name, never its URL or path.",
    default: false,
  },
  repositoryOwners: {
    type: 'string',
    title: 'Repository owners',
    description:
      'Sends only the repositories of these owners or git servers, as github.com/example, git.example.com. Others are counted without a name.',
    default: '',
  },
  billing: {
    type: 'string',
    title: 'How use is billed',
    description:
      'For where Claude Code does not say, as behind a gateway. api also covers an Enterprise plan that is billed by use.',
    default: 'auto',
    options: ['auto', 'api', 'cloud', 'subscription'],
  },
  history: {
    type: 'boolean',
    title: 'Keep a local history',
    description:
      "Keeps each request's counts on this machine, so that totals outlast Claude Code's cleanup of transcripts.",
    default: true,
  },
  agentIds: {
    type: 'boolean',
    title: 'Send subagent ids',
    description: 'Turn off for a back end that charges by series: each subagent run makes new ones.',
    default: true,
  },
  sessionIds: {
    type: 'boolean',
    title: 'Send session ids',
    description: "Sends each session's cost under its id, so that a spike can be followed to its session.",
    default: false,
  },
  maskNames: {
    type: 'boolean',
    title: 'Mask custom names',
    description: 'Sends "custom" in place of the names of skills, MCP servers, custom subagent types and deployments.',
    default: false,
  },
  models: {
    type: 'string',
    title: 'Deployment names',
    description: 'Maps deployments or ARNs to models, as my-deployment=claude-opus-5-6. Separate several with commas.',
    default: '',
  },
  prices: {
    type: 'string',
    title: 'Own prices',
    description:
      'JSON in dollars per million tokens: {"overrides": {"MODEL": {"input": 3, "output": 15, "cacheRead": 0.3, "cacheWrite": 3.75}}, "multiplier": 1}.',
    default: '',
  },
  routes: {
    type: 'string',
    title: 'Subagent routes',
    description: 'Sends a subagent type to another model or effort, as Explore=haiku, Plan=sonnet low.',
    default: '',
  },
} as const satisfies Record<string, OptionInfo>

/** A value as people type it: without the spaces and quotes around it, and undefined when empty. */
export function cleanText(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined
  const bare = value.trim().replace(/^(["'])(.*)\1$/s, '$2')
  return bare.trim() || undefined
}

/** The items of a list as people type it, in lower case. */
export function listIn(value: unknown): string[] {
  return (cleanText(value) ?? '').toLowerCase().match(/[^\s,;"'[\]]+/g) ?? []
}

/** Whether a variable is set to something other than a word for "off". */
export function isOn(value: string | undefined): boolean {
  return !/^(0|false|no|off|)$/i.test(value?.trim() ?? '')
}

/** Takes one message for each bad setting: its name, what is wrong, and the fix. */
export type Complain = (problem: string) => void
