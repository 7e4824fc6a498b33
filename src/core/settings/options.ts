export type OptionInfo = {
  type: 'string' | 'boolean'
  title: string
  description: string
  default?: string | boolean
  options?: readonly string[]
  sensitive?: boolean
}

/** The values that the host hands to `register`. */
export type Options = Readonly<Record<string, unknown>>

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
  agentIds: {
    type: 'boolean',
    title: 'Send subagent ids',
    description: 'Turn off for a back end that charges by series: each subagent run makes new ones.',
    default: true,
  },
  maskNames: {
    type: 'boolean',
    title: 'Mask custom names',
    description: 'Sends "custom" in place of the names of skills, MCP servers and custom subagent types.',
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

/** Takes one message for each bad setting: its name, what is wrong, and the fix. */
export type Complain = (problem: string) => void
