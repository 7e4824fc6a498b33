/** Every name that turnmeter exports. The instruments, the reference page, the rules and the dashboards read it. */

type AttributeInfo = {
  description: string
  /** How many values one session may send; further ones become `OVERFLOW`. */
  cap: number
}

export const OVERFLOW = 'other'

export const ATTRIBUTES = {
  model: {
    description:
      'The model that answered, without date or provider prefix. For one that is no Claude, the name that the settings ask for it by, or else `custom`. `unknown` where Claude Code does not say',
    cap: 50,
  },
  'agent.id': { description: "The subagent's id, or `main`", cap: 5000 },
  'agent.type': {
    description: "The subagent's type, or `main`. A teammate whose role has no definition is `teammate`",
    cap: 100,
  },
  'session.id': { description: "Claude Code's id for the session", cap: 5000 },
  source: { description: 'What made the request: `step`, `compaction`, `advisor` or `other`', cap: 4 },
  outcome: {
    description: 'For a request `ok`, `interrupted`, `refused` or `error`; for a tool call `ok`, `error` or `denied`',
    cap: 5,
  },
  effort: { description: 'The effort that the request asked for, or `none`', cap: 12 },
  price: {
    description:
      "Who set the price: `host` (Claude Code's ledger), `custom` (turnmeter, for a regional endpoint, a model other than the one asked for, or the `prices` or `models` option), or `unpriced` (the ledger's guess for a model that nobody has priced)",
    cap: 3,
  },
  cause: { description: 'Why the cache was rebuilt', cap: 20 },
  tool: { description: 'The name of the tool; all tools of MCP servers are `mcp`', cap: 100 },
  kind: { description: '`builtin`, `skill`, `subagent` or `mcp`', cap: 4 },
  target: { description: 'The skill, subagent type or MCP server; for a built-in tool, the tool again', cap: 300 },
  budget: { description: 'Which of the budget options: `session`, `daily` or `monthly`', cap: 3 },
  decision: {
    description: 'What happened at a budget: `stopped`, or `continued` when the person chose to go on',
    cap: 2,
  },
  window: { description: "A plan's usage window: `five_hour`, `seven_day`, or a gateway's `spend_limit`", cap: 8 },
  setting: {
    description:
      "What a what-if changes: `promptCacheTtl`, `subagentPromptCacheTtl`, `autoCompactWindow`, or turnmeter's `routes`",
    cap: 4,
  },
  'setting.value': {
    description: 'What it changes that to: `5m`, `1h`, a window in tokens, `haiku` or `sonnet`',
    cap: 8,
  },
  reason: { description: 'Why data was dropped: `expired`, `spool_full`, `corrupt`, `rejected` or `disk`', cap: 5 },
} as const satisfies Record<string, AttributeInfo>

export type AttributeName = keyof typeof ATTRIBUTES

/** What describes the sender. A store must keep each as a label, or two senders' points can meet in one series. */
export const RESOURCE_ATTRIBUTES = {
  'service.name': '`turnmeter`',
  'service.version': "turnmeter's version",
  'service.instance.id': 'A random id for this installation on this machine under this `user`, or for this CI run',
  'claude_code.version': "Claude Code's version",
  provider: '`anthropic`, `bedrock`, `vertex`, `foundry`, `anthropic-aws`, `anthropic-google-cloud` or `gateway`',
  billing:
    "`api`, `cloud`, `subscription`, `overage` (paid use on top of a plan) or `unknown`. Only a subscription's dollars, a list-price equivalent, are charged to nobody",
  ci: '`true` in a CI job, else `false`',
  user: 'A random id (`ci` in a CI job, `unattended` on a machine that may not last), or a name or email address when the `user` option says so',
  team: 'The `team` option; absent without it',
  repository:
    "The repository's path on its server, such as `owner/name`, when the `repository` option is on; absent otherwise",
  workflow: "In CI, the workflow's or job's name, wherever `repository` is sent; absent otherwise",
  backfill: '`true` for what `turnmeter backfill` sent; absent otherwise',
} as const

/** The anonymous user of headless runs on a machine that may be thrown away, which are no new person each. */
export const UNATTENDED = 'unattended'

export type ResourceName = keyof typeof RESOURCE_ATTRIBUTES

export type MetricInfo = {
  name: string
  /** Counters are deltas, and an up-down counter's may be negative; histograms are exponential deltas; a gauge is a reading. */
  kind: 'counter' | 'up-down counter' | 'histogram' | 'gauge'
  unit: string
  description: string
  attributes: readonly AttributeName[]
}

const LOOP = ['model', 'agent.id', 'agent.type'] as const
const SPEND = [...LOOP, 'source'] as const
const REBUILD = [...LOOP, 'cause'] as const
const WHAT_IF = ['setting', 'setting.value', 'agent.type'] as const
const TOOL = ['tool', 'kind', 'target'] as const

function metric<const Attributes extends readonly AttributeName[]>(
  kind: MetricInfo['kind'],
  name: string,
  unit: string,
  attributes: Attributes,
  description: string,
): MetricInfo & { attributes: Attributes } {
  return { name: `turnmeter.${name}`, kind, unit, description, attributes }
}

export const METRICS = {
  input: metric(
    'counter',
    'tokens.input',
    '{token}',
    SPEND,
    'Prompt tokens neither read from nor written to the cache',
  ),
  output: metric('counter', 'tokens.output', '{token}', SPEND, 'Tokens generated'),
  cacheRead: metric('counter', 'tokens.cache_read', '{token}', SPEND, 'Prompt tokens read from the cache'),
  cacheCreation: metric('counter', 'tokens.cache_creation', '{token}', SPEND, 'Prompt tokens written to the cache'),
  requests: metric('counter', 'requests', '{request}', [...SPEND, 'outcome', 'effort'], 'Model requests'),
  cost: metric('counter', 'cost', '{USD}', [...SPEND, 'effort', 'price'], 'Estimated US dollars'),
  sessionCost: metric(
    'counter',
    'session.cost',
    '{USD}',
    ['session.id'],
    'The same dollars by session, when the `sessionIds` option is on',
  ),
  rebuilds: metric('counter', 'cache.rebuilds', '{rebuild}', REBUILD, 'Prompt cache rebuilds'),
  rebuiltTokens: metric('counter', 'cache.rebuilt_tokens', '{token}', REBUILD, 'Tokens written to the cache again'),
  rebuildCost: metric('counter', 'cache.rebuild_cost', '{USD}', REBUILD, 'What rebuilds cost over a cache hit'),
  whatIfChange: metric(
    'up-down counter',
    'what_if.change',
    '{USD}',
    WHAT_IF,
    'How much more the same requests would have cost under one other setting. Below zero, that setting saves',
  ),
  whatIfMargin: metric(
    'up-down counter',
    'what_if.margin',
    '{USD}',
    WHAT_IF,
    'Where that change is an estimate, how much higher the dear end of its range is',
  ),
  serverToolCalls: metric('counter', 'server_tool.calls', '{call}', [...LOOP, 'tool'], 'Tool calls that the API ran'),
  toolCalls: metric('counter', 'tool.calls', '{call}', [...TOOL, 'outcome'], 'Tool calls that Claude Code ran'),
  toolResultSize: metric('counter', 'tool.result_size', '{character}', TOOL, 'Text that tool results gave the model'),
  requestDuration: metric('histogram', 'request.duration', 's', ['model'], 'From sending a request to its last chunk'),
  firstChunk: metric(
    'histogram',
    'request.time_to_first_chunk',
    's',
    ['model'],
    'From sending a request to its first chunk',
  ),
  serverToolDuration: metric('histogram', 'server_tool.duration', 's', ['tool'], 'How long the API ran a tool'),
  budgetReached: metric(
    'counter',
    'budget.reached',
    '{event}',
    ['budget', 'decision'],
    'Times that a budget held a request',
  ),
  planUsed: metric(
    'gauge',
    'plan.used',
    '{percent}',
    ['window'],
    "How much of a plan's window the whole account has used, from 0 to 100",
  ),
  dropped: metric(
    'counter',
    'export.dropped',
    '{batch}',
    ['reason'],
    'Batches that were lost, each up to a second of one session',
  ),
  backlog: metric(
    'gauge',
    'export.backlog',
    '{batch}',
    [],
    'Batches that a delivery found waiting, then 0 once they are sent',
  ),
  backlogAge: metric('gauge', 'export.backlog_age', 's', [], 'The age of the oldest of those batches'),
  probe: metric(
    'counter',
    'export.probe',
    '{probe}',
    [],
    'A test point, which tells a refused batch from a broken way. No panel counts it',
  ),
} as const

export type MetricKey = keyof typeof METRICS

type AttributesOf<Key extends MetricKey> = Record<(typeof METRICS)[Key]['attributes'][number], string>

/** One value for one metric, as plain data. */
export type Measurement = {
  [Key in MetricKey]: { metric: Key; value: number; attributes: AttributesOf<Key> }
}[MetricKey]
