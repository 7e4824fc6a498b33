// The variables that put Claude Code on each kind of account, with every endpoint at the machine's scripted API.

const offline = ({ api }) => ({ HTTPS_PROXY: api.url, NO_PROXY: '127.0.0.1' })

const aws = (dev) => ({
  ...offline(dev),
  AWS_ENDPOINT_URL: dev.api.url,
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_REGION: 'us-east-1',
})

export const bedrock = (dev) => ({
  ...aws(dev),
  CLAUDE_CODE_USE_BEDROCK: '1',
  CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
  ANTHROPIC_BEDROCK_BASE_URL: dev.api.url,
})

export const mantle = (dev) => ({
  ...aws(dev),
  CLAUDE_CODE_USE_MANTLE: '1',
  CLAUDE_CODE_SKIP_MANTLE_AUTH: '1',
  ANTHROPIC_BEDROCK_MANTLE_BASE_URL: dev.api.url,
})

export const anthropicOnAws = (dev) => ({
  ...aws(dev),
  CLAUDE_CODE_USE_ANTHROPIC_AWS: '1',
  CLAUDE_CODE_SKIP_ANTHROPIC_AWS_AUTH: '1',
  ANTHROPIC_AWS_BASE_URL: dev.api.url,
  ANTHROPIC_AWS_WORKSPACE_ID: 'workspace',
})

export const vertex = (dev) => ({
  ...offline(dev),
  CLAUDE_CODE_USE_VERTEX: '1',
  CLAUDE_CODE_SKIP_VERTEX_AUTH: '1',
  ANTHROPIC_VERTEX_BASE_URL: dev.api.url,
  ANTHROPIC_VERTEX_PROJECT_ID: 'project',
  METADATA_SERVER_DETECTION: 'none',
  GCE_METADATA_HOST: `127.0.0.1:${dev.api.port}`,
})

export const login = (dev) => ({ ...offline(dev), ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'mock-token' })

/** Lets `fastMode` be turned on with no account to ask. */
export const FAST_MODE = { CLAUDE_CODE_SKIP_FAST_MODE_ORG_CHECK: '1', CLAUDE_CODE_SKIP_FAST_MODE_NETWORK_ERRORS: '1' }

/** What a response to a subscriber says of the five-hour limit, of which `share` is used. */
export const planHeaders = (share) => ({
  'anthropic-ratelimit-unified-status': share < 1 ? 'allowed' : 'rejected',
  'anthropic-ratelimit-unified-overage-status': 'allowed',
  'anthropic-ratelimit-unified-5h-utilization': String(share),
  'anthropic-ratelimit-unified-5h-reset': String(Math.round(Date.now() / 1000) + 3600),
})
