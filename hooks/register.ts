import type { EngineInterface, Register } from 'claude-code'
import {
  type ApiEvent,
  apiEventOf,
  type Host,
  limitsIn,
  observeStep,
  Session,
  sharedTimer,
} from '../dist/mod/turnmeter.js'
import { askerOf, registerBudgets, registerCacheWarnings } from './guard.ts'
import { registerViews } from './views.ts'

type Base64 = { toBase64(): string }

async function named(reads: Record<string, Promise<string | undefined>>): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(await Promise.all(Object.entries(reads).map(async ([name, read]) => [name, await read])))
}

// The host reads variable names off this source, so each has to be spelled out.
function otelVariables($: EngineInterface): ReturnType<typeof named> {
  return named({
    OTEL_SDK_DISABLED: $.env.get('OTEL_SDK_DISABLED'),
    OTEL_METRICS_EXPORTER: $.env.get('OTEL_METRICS_EXPORTER'),
    OTEL_RESOURCE_ATTRIBUTES: $.env.get('OTEL_RESOURCE_ATTRIBUTES'),
    OTEL_SERVICE_NAME: $.env.get('OTEL_SERVICE_NAME'),
    OTEL_EXPORTER_OTLP_ENDPOINT: $.env.get('OTEL_EXPORTER_OTLP_ENDPOINT'),
    OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: $.env.get('OTEL_EXPORTER_OTLP_METRICS_ENDPOINT'),
    OTEL_EXPORTER_OTLP_HEADERS: $.env.get('OTEL_EXPORTER_OTLP_HEADERS'),
    OTEL_EXPORTER_OTLP_METRICS_HEADERS: $.env.get('OTEL_EXPORTER_OTLP_METRICS_HEADERS'),
    OTEL_EXPORTER_OTLP_PROTOCOL: $.env.get('OTEL_EXPORTER_OTLP_PROTOCOL'),
    OTEL_EXPORTER_OTLP_METRICS_PROTOCOL: $.env.get('OTEL_EXPORTER_OTLP_METRICS_PROTOCOL'),
    OTEL_EXPORTER_OTLP_TIMEOUT: $.env.get('OTEL_EXPORTER_OTLP_TIMEOUT'),
    OTEL_EXPORTER_OTLP_METRICS_TIMEOUT: $.env.get('OTEL_EXPORTER_OTLP_METRICS_TIMEOUT'),
    OTEL_EXPORTER_OTLP_COMPRESSION: $.env.get('OTEL_EXPORTER_OTLP_COMPRESSION'),
    OTEL_EXPORTER_OTLP_METRICS_COMPRESSION: $.env.get('OTEL_EXPORTER_OTLP_METRICS_COMPRESSION'),
    OTEL_EXPORTER_OTLP_CERTIFICATE: $.env.get('OTEL_EXPORTER_OTLP_CERTIFICATE'),
    OTEL_EXPORTER_OTLP_METRICS_CERTIFICATE: $.env.get('OTEL_EXPORTER_OTLP_METRICS_CERTIFICATE'),
    OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE: $.env.get('OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE'),
    OTEL_EXPORTER_OTLP_METRICS_CLIENT_CERTIFICATE: $.env.get('OTEL_EXPORTER_OTLP_METRICS_CLIENT_CERTIFICATE'),
  })
}

function machineVariables($: EngineInterface): ReturnType<typeof named> {
  return named({
    CI: $.env.get('CI'),
    GITHUB_ACTIONS: $.env.get('GITHUB_ACTIONS'),
    GITLAB_CI: $.env.get('GITLAB_CI'),
    JENKINS_URL: $.env.get('JENKINS_URL'),
    TF_BUILD: $.env.get('TF_BUILD'),
    TEAMCITY_VERSION: $.env.get('TEAMCITY_VERSION'),
    CODEBUILD_BUILD_ID: $.env.get('CODEBUILD_BUILD_ID'),
    GITHUB_WORKFLOW: $.env.get('GITHUB_WORKFLOW'),
    CI_JOB_NAME: $.env.get('CI_JOB_NAME'),
    JOB_NAME: $.env.get('JOB_NAME'),
    BUILD_DEFINITIONNAME: $.env.get('BUILD_DEFINITIONNAME'),
    TEAMCITY_BUILDCONF_NAME: $.env.get('TEAMCITY_BUILDCONF_NAME'),
    CIRCLE_JOB: $.env.get('CIRCLE_JOB'),
    BUILDKITE_PIPELINE_SLUG: $.env.get('BUILDKITE_PIPELINE_SLUG'),
    COMPUTERNAME: $.env.get('COMPUTERNAME'),
    HOME: $.env.get('HOME'),
    USERPROFILE: $.env.get('USERPROFILE'),
    USER: $.env.get('USER'),
    LOGNAME: $.env.get('LOGNAME'),
    USERNAME: $.env.get('USERNAME'),
    CLAUDE_CODE_USE_BEDROCK: $.env.get('CLAUDE_CODE_USE_BEDROCK'),
    CLAUDE_CODE_USE_MANTLE: $.env.get('CLAUDE_CODE_USE_MANTLE'),
    CLAUDE_CODE_USE_ANTHROPIC_AWS: $.env.get('CLAUDE_CODE_USE_ANTHROPIC_AWS'),
    CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD: $.env.get('CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD'),
    CLAUDE_CODE_USE_VERTEX: $.env.get('CLAUDE_CODE_USE_VERTEX'),
    CLAUDE_CODE_USE_FOUNDRY: $.env.get('CLAUDE_CODE_USE_FOUNDRY'),
    ANTHROPIC_BASE_URL: $.env.get('ANTHROPIC_BASE_URL'),
    HAS_API_KEY: $.env.get('ANTHROPIC_API_KEY').then((key) => String(Boolean(key))),
  })
}

function vertexVariables($: EngineInterface): ReturnType<typeof named> {
  return named({
    CLOUD_ML_REGION: $.env.get('CLOUD_ML_REGION'),
    VERTEX_REGION_CLAUDE_4_5_SONNET: $.env.get('VERTEX_REGION_CLAUDE_4_5_SONNET'),
    VERTEX_REGION_CLAUDE_4_6_SONNET: $.env.get('VERTEX_REGION_CLAUDE_4_6_SONNET'),
    VERTEX_REGION_CLAUDE_5_SONNET: $.env.get('VERTEX_REGION_CLAUDE_5_SONNET'),
    VERTEX_REGION_CLAUDE_5_5_SONNET: $.env.get('VERTEX_REGION_CLAUDE_5_5_SONNET'),
    VERTEX_REGION_CLAUDE_5_6_SONNET: $.env.get('VERTEX_REGION_CLAUDE_5_6_SONNET'),
    VERTEX_REGION_CLAUDE_4_5_OPUS: $.env.get('VERTEX_REGION_CLAUDE_4_5_OPUS'),
    VERTEX_REGION_CLAUDE_4_6_OPUS: $.env.get('VERTEX_REGION_CLAUDE_4_6_OPUS'),
    VERTEX_REGION_CLAUDE_4_7_OPUS: $.env.get('VERTEX_REGION_CLAUDE_4_7_OPUS'),
    VERTEX_REGION_CLAUDE_4_8_OPUS: $.env.get('VERTEX_REGION_CLAUDE_4_8_OPUS'),
    VERTEX_REGION_CLAUDE_5_OPUS: $.env.get('VERTEX_REGION_CLAUDE_5_OPUS'),
    VERTEX_REGION_CLAUDE_5_5_OPUS: $.env.get('VERTEX_REGION_CLAUDE_5_5_OPUS'),
    VERTEX_REGION_CLAUDE_5_6_OPUS: $.env.get('VERTEX_REGION_CLAUDE_5_6_OPUS'),
    VERTEX_REGION_CLAUDE_HAIKU_4_5: $.env.get('VERTEX_REGION_CLAUDE_HAIKU_4_5'),
    VERTEX_REGION_CLAUDE_HAIKU_5_5: $.env.get('VERTEX_REGION_CLAUDE_HAIKU_5_5'),
    VERTEX_REGION_CLAUDE_FABLE_5: $.env.get('VERTEX_REGION_CLAUDE_FABLE_5'),
    VERTEX_REGION_CLAUDE_FABLE_5_1: $.env.get('VERTEX_REGION_CLAUDE_FABLE_5_1'),
    VERTEX_REGION_CLAUDE_FABLE_5_2: $.env.get('VERTEX_REGION_CLAUDE_FABLE_5_2'),
  })
}

/** Room for a subagent's last response and the rows after it. */
const TAIL_BYTES = 2 ** 20

async function transcriptTail($: EngineInterface, agentId: string): Promise<string> {
  const { transcriptPath } = await $.session.info()
  const path = transcriptPath.replace(/\.jsonl$/, () => `/subagents/agent-${agentId}.jsonl`)
  const { size } = await $.fs.stat(path)
  return $.fs.read(path, { offset: Math.max(0, size - TAIL_BYTES), length: TAIL_BYTES })
}

function hostOf($: EngineInterface, isInteractive: boolean): Host {
  return {
    isInteractive,
    entrypoint: () => $.env.get('CLAUDE_CODE_ENTRYPOINT'),
    now: () => Date.now(),
    after: sharedTimer((ms, callback) => $.clock.after(ms, callback)),
    files: {
      read: (path) => $.fs.read(path),
      write: (path, text) => $.fs.write(path, text),
      list: (folder) => $.fs.list(folder),
      remove: (path) => $.fs.remove(path),
      version: async (path) => (await $.fs.stat(path)).version ?? 0,
      writeIf: async (path, text, ifVersion) => (await $.fs.write(path, text, { ifVersion })).isSet,
      rename: (from, to) => $.fs.rename(from, to),
    },
    post: async (url, headers, data, timeoutMs) => {
      const body = typeof data === 'string' ? data : { base64: (data as Uint8Array & Base64).toBase64() }
      // Not `fetch`: a stream-json session starts no turn while one of those is open.
      const reply = $.http.stream(url, { method: 'POST', headers, body, timeoutMs, redirect: 'manual' })
      let text = ''
      for await (const piece of reply) text += piece.text
      return { ...(await reply.result), text }
    },
    usage: () => $.session.usage(),
    agents: () => $.agent.list(),
    sessionId: () => $.session.id(),
    transcriptTail: (agentId) => transcriptTail($, agentId),
    vertexVariables: () => vertexVariables($),
    otelVariables: () => otelVariables($),
    machineVariables: () => machineVariables($),
    dataFolder: async () => (await $.process.hookEnv()).CLAUDE_PLUGIN_DATA as string,
    settings: (source) => $.settings.read({ source }),
    version: async () => (await $.session.version()).version,
    identity: () => $.session.identity(),
    credentialKind: async () => (await $.session.authorize().catch(() => null))?.kind,
    repo: () => $.session.repo(),
    root: () => $.session.root(),
    workingCopy: async () => $.vcs.detect({ path: '.' }),
    transcriptPath: async () => (await $.session.info()).transcriptPath,
    run: (argv, timeoutMs = 3000) =>
      $.process.run(argv, { timeoutMs }).then(
        ({ stdout }) => stdout.trim(),
        () => '',
      ),
    unspooled: {
      get: () => $.state.get({ plugin: 'turnmeter', key: 'unspooled' }),
      setIf: (value, ifVersion) => $.state.set({ plugin: 'turnmeter', key: 'unspooled' }, value, { ifVersion }),
    },
    say: (text) => $.ui.log(text),
    notify: (text) => $.ui.notify(text),
    debug: (text) => $.ui.log(text, { to: 'debug' }),
  }
}

/** A shorter call is not worth a wait: a reload is unlikely to have come in the middle of it. */
const LONG_CALL_MS = 200
const LAST_WORDS_MS = 400

export const register: Register = (on, options) => {
  let session: Session | undefined
  // In a headless run, the classic start comes before ours.
  let resumed: Parameters<Session['meter']['resumed']>[0] | undefined

  // After a hot reload, an event can come before the start.
  const earlyEvents: ApiEvent[] = []

  // First, so that the views' hooks stand outside these and find the meter up to date on their way back.
  registerViews(on, () => session)
  const hasBudget = limitsIn(options).length > 0
  if (hasBudget) registerBudgets(on, () => session)

  on('session.start', ($, e, next) => {
    session = new Session(hostOf($, e.isInteractive), options)
    if (e.isInteractive) registerCacheWarnings(on, session)
    if (resumed) session.meter.resumed(resumed)
    for (const event of earlyEvents.splice(0)) void session.heard(event)
    return next(e)
  })

  on('classic.SessionStart', { source: ['resume', 'fork'] }, (_, e, next) => {
    const { seconds_since_last_response: seconds, prompt_cache_likely_expired: isExpired = false } = e
    resumed = seconds === undefined ? undefined : { idleMs: seconds * 1000, isExpired }
    if (resumed) session?.meter.resumed(resumed)
    return next(e)
  })

  on('session.load', async (_, e, next) => {
    const result = await next(e)
    if (result.skip === undefined) session?.loaded(e.id !== undefined && e.messages !== undefined)
    return result
  })

  on('turn.step', async function* ($, e, next) {
    return yield* session ? observeStep(session, e, next, hasBudget ? askerOf($) : undefined) : next(e)
  })

  on('telemetry.log', { to: 'collector', event: 'api_request' }, async (_, e, next) => {
    const event = apiEventOf(e)
    if (!session) earlyEvents.push(event)
    const [result] = await Promise.all([next(e), session?.heard(event)])
    return result
  })

  on('agent.spawn', (_, e, next) => {
    session?.safely(() => session?.spawning(e))
    return next(e)
  })

  on('tool.call', async (_, e, next) => {
    const begunAt = Date.now()
    session?.tools.begin(e)
    let result: Awaited<ReturnType<typeof next>> | undefined
    try {
      result = await next(e)
      return result
    } finally {
      session?.safely(() => session?.tools.end(e, result))
      if (Date.now() - begunAt > LONG_CALL_MS) await session?.secure(next.budget.remainingMs)
    }
  })

  on('tool.run', (_, e, next) => {
    session?.tools.allowed(e.tool_use_id)
    return next(e)
  })

  on('skill.prompt', async (_, e, next) => {
    const result = await next(e)
    session?.tools.skillExpanded(e, result.text.length)
    return result
  })

  on('session.compact', async (_, e, next) => {
    const result = await next(e)
    if (result.skip === undefined && e.trigger !== 'precompute') {
      session?.meter.compacted({ isAuto: e.trigger === 'auto', tokens: result.tokensBefore ?? 0 }, e.agentId)
    }
    return result
  })

  on('turn.complete', ($, e, next) => {
    const recorded = session?.checkpoint()
    // A turn's last request may be the one that calls for a notice.
    if (hasBudget) recorded?.then(() => session?.guard.budgets.check()).catch(session?.fault)
    const work = recorded && e.agentId === undefined && session?.beforeExit(recorded)
    if (work) $.session.waitUntil(work, { label: 'export' })
    return next(e)
  })

  // Claude Code prints this hook's refusal on standard error in every output format, and ends as it would have.
  on('classic.SessionEnd', async (_, e, next) => {
    const result = await next(e)
    if (!session || session.host.isInteractive || e.reason === 'clear' || e.reason === 'resume') return result
    const words = await session.lastWords(LAST_WORDS_MS)
    return words && !result.block ? { ...result, block: `turnmeter: ${words}` } : result
  })

  on('session.end', async (_, e, next) => {
    const ending = session?.end(next.budget.remainingMs, e.reason !== 'clear' && e.reason !== 'resume')
    const [result] = await Promise.all([next(e), ending])
    return result
  })
}
