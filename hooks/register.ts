import type { EngineInterface, Register } from 'claude-code'
import { type Host, observeStep, Session } from '../dist/mod/turnmeter.js'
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
    COMPUTERNAME: $.env.get('COMPUTERNAME'),
    HOME: $.env.get('HOME'),
    USERPROFILE: $.env.get('USERPROFILE'),
    USER: $.env.get('USER'),
    LOGNAME: $.env.get('LOGNAME'),
    USERNAME: $.env.get('USERNAME'),
    CLAUDE_CODE_USE_BEDROCK: $.env.get('CLAUDE_CODE_USE_BEDROCK'),
    CLAUDE_CODE_USE_VERTEX: $.env.get('CLAUDE_CODE_USE_VERTEX'),
    CLAUDE_CODE_USE_FOUNDRY: $.env.get('CLAUDE_CODE_USE_FOUNDRY'),
    ANTHROPIC_BASE_URL: $.env.get('ANTHROPIC_BASE_URL'),
    HAS_API_KEY: $.env.get('ANTHROPIC_API_KEY').then((key) => String(Boolean(key))),
  })
}

function hostOf($: EngineInterface, isInteractive: boolean): Host {
  return {
    isInteractive,
    now: () => Date.now(),
    after: (ms, callback) => $.clock.after(ms, callback),
    files: {
      read: (path) => $.fs.read(path),
      write: (path, text) => $.fs.write(path, text),
      list: (folder) => $.fs.list(folder),
      remove: (path) => $.fs.remove(path),
      version: async (path) => (await $.fs.stat(path)).version ?? 0,
      writeIf: async (path, text, ifVersion) => (await $.fs.write(path, text, { ifVersion })).isSet,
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
    otelVariables: () => otelVariables($),
    machineVariables: () => machineVariables($),
    dataFolder: async () => (await $.process.hookEnv()).CLAUDE_PLUGIN_DATA as string,
    settings: (source) => $.settings.read({ source }),
    version: async () => (await $.session.version()).version,
    identity: () => $.session.identity(),
    credentialKind: async () => (await $.session.authorize().catch(() => null))?.kind,
    repo: () => $.session.repo(),
    run: (argv) =>
      $.process.run(argv, { timeoutMs: 3000 }).then(
        ({ stdout }) => stdout.trim(),
        () => '',
      ),
    unspooled: {
      get: () => $.state.get({ plugin: 'turnmeter', key: 'unspooled' }),
      setIf: (value, ifVersion) => $.state.set({ plugin: 'turnmeter', key: 'unspooled' }, value, { ifVersion }),
    },
    say: (text) => $.ui.log(text),
    debug: (text) => $.ui.log(text, { to: 'debug' }),
  }
}

export const register: Register = (on, options) => {
  let session: Session | undefined
  // In a headless run, the classic start comes before ours.
  let resumed: Parameters<Session['meter']['resumed']>[0] | undefined

  // First, so that the views' hooks stand outside these and find the meter up to date on their way back.
  registerViews(on, () => session)

  on('session.start', ($, e, next) => {
    session = new Session(hostOf($, e.isInteractive), options)
    if (resumed) session.meter.resumed(resumed)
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
    if (result.skip === undefined) session?.meter.loaded(e.id !== undefined && e.messages !== undefined)
    return result
  })

  on('turn.step', async function* (_, e, next) {
    return yield* session ? observeStep(session, e, next) : next(e)
  })

  on('tool.call', async (_, e, next) => {
    session?.tools.begin(e)
    let result: Awaited<ReturnType<typeof next>> | undefined
    try {
      result = await next(e)
      return result
    } finally {
      session?.safely(() => session?.tools.end(e, result))
    }
  })

  on('skill.prompt', async (_, e, next) => {
    const result = await next(e)
    session?.tools.skillExpanded(e.skill, result.text.length)
    return result
  })

  on('session.compact', async (_, e, next) => {
    const work = session?.meter.beginCompaction(e.agentId)
    let result: Awaited<ReturnType<typeof next>> | undefined
    try {
      result = await next(e)
      return result
    } finally {
      const done = result?.skip === undefined ? result : undefined
      if (work) session?.meter.endCompaction(work, done?.usage, done !== undefined && e.trigger !== 'precompute')
    }
  })

  on('turn.complete', ($, e, next) => {
    session?.meter.checkpoint()
    if (session && !session.host.isInteractive && e.agentId === undefined) {
      $.session.waitUntil(session.settle(), { label: 'export' })
    }
    return next(e)
  })

  on('session.end', async (_, e, next) => {
    const ending = session?.end(next.budget.remainingMs, e.reason !== 'clear' && e.reason !== 'resume')
    const [result] = await Promise.all([next(e), ending])
    return result
  })
}
