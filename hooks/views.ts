import type { EngineInterface, On } from 'claude-code'
import { type Session, type ViewHost, type ViewName, Views } from '../dist/mod/turnmeter.js'
import { registerReplay } from './replay.ts'

const KEPT = { plugin: 'turnmeter', key: 'views' } as const
const REDRAWS = { plugin: 'turnmeter', key: 'redraws' } as const

const TURNMETER = {
  name: 'turnmeter',
  description: "Shows this session's usage, your history, or the export's status",
  argumentHint: '[today|7d|session|status|adopt]',
}
const REPLAY = {
  name: 'replay',
  description: 'Steps through the edits of the last turn that edited',
  argumentHint: '[turns back]',
  isTerminalOnly: true,
} as const

/** The host describes a new command within some 20 ms. This bounds the wait on one that never does. */
const DESCRIBE_WAIT_MS = 250
/** Keeping the views' state takes milliseconds. Past this, the turn ends without it. */
const KEEP_WAIT_MS = 1000

function viewHostOf($: EngineInterface): ViewHost {
  const paneOf = (view: ViewName): string => `turnmeter-${view}`
  let redraws = 0
  return {
    breakdown: () => $.session.usage({ breakdown: 'summary' }),
    compactPercent: () => $.env.get('CLAUDE_AUTOCOMPACT_PCT_OVERRIDE'),
    model: () => $.session.model(),
    root: () => $.session.root(),
    cwd: () => $.session.cwd(),
    pluginRoot: $.plugin.root,
    path: () => $.env.get('PATH'),
    run: (argv, init) => $.process.run(argv, init),
    stat: (path) => $.fs.stat(path),
    redraw: (view) => $.state.set({ ...REDRAWS, id: view }, ++redraws),
    open: async (view, isFull) => {
      const pane = { id: paneOf(view), title: view, focus: true, closeOnEscape: true, rows: 50, columns: 90 } as const
      return (await $.ui.open(isFull ? { ...pane, placement: 'full' } : pane)).isPlaced
    },
    close: (view) => $.ui.close({ id: paneOf(view) }),
    scrollToTop: (view) => $.ui.scroll({ in: paneOf(view), to: 'start' }),
    keep: (part, value) => $.state.set({ ...KEPT, id: part }, value),
  }
}

/** A command that the host describes after the session has started adds a row to stream-json output. */
async function registerUnannounced($: EngineInterface, described: Promise<void>): Promise<void> {
  await $.command.register(TURNMETER)
  await Promise.race([described, $.clock.sleep(DESCRIBE_WAIT_MS)])
  await $.clock.sleep(0)
}

function followSettings(on: On, views: Views): void {
  on('classic.PostModelSwitch', (_, e, next) => {
    views.modelSwitched()
    return next(e)
  })

  on('command.run', { command: ['autocompact', 'config'] }, async (_, e, next) => {
    const result = await next(e)
    views.reconfigured()
    return result
  })

  on('config.set', (_, e, next) => next(e).finally(() => views.reconfigured()))
}

/** Every hook costs each turn a trip to the mods' thread, so these are set only once somebody sees the session. */
function followTurns(on: On, views: Views): void {
  const { session } = views

  on('turn.start', (_, e, next) => {
    session.safely(() => views.beginTurn(e))
    return next(e)
  })

  on('turn.complete', {}, async (_, e, next) => {
    const result = await next(e)
    const ending = views.endTurn(e)
    if (e.agentId === undefined) await session.wait(Math.min(next.budget.remainingMs, KEEP_WAIT_MS), ending)
    return result
  })
}

// An empty matcher selects every event, and lets a hook stand beside the one that register.ts has for it.
export function registerViews(on: On, current: () => Session | undefined): void {
  let views: Views | undefined

  on('session.start', { isInteractive: true }, async ($, e, next) => {
    const [usage, edits] = await Promise.all([
      $.state.get({ ...KEPT, id: 'usage' }),
      $.state.get({ ...KEPT, id: 'edits' }),
    ])
    const started = await next(e)
    const session = current()
    if (!session) return started
    views = new Views(session, viewHostOf($), { usage: usage.value, edits: edits.value })
    followSettings(on, views)
    followTurns(on, views)
    await $.command.register({ ...TURNMETER, immediate: true }).catch(session.fault)
    // Another plugin or a skill may hold the name.
    if (await $.command.register({ ...REPLAY, immediate: true }).catch(session.fault)) registerReplay(on, views)
    $.ui.invalidate('ui.render')
    return started
  })

  const described = new Promise<void>((resolve) => {
    on('command.describe', { command: 'turnmeter' }, (_, e, next) => next(e).finally(resolve))
  })

  on('session.start', { isInteractive: false }, async ($, e, next) => {
    const registering = registerUnannounced($, described).catch((error) => current()?.fault(error))
    const [started] = await Promise.all([next(e), registering])
    const session = current()
    views = session && new Views(session, viewHostOf($), {})
    return started
  })

  // After each of these, other settings are in force.
  on('classic.ConfigChange', {}, (_, e, next) => views?.changeSettings(() => next(e)) ?? next(e))
  on('command.run', { command: 'cd' }, (_, e, next) => views?.changeSettings(() => next(e)) ?? next(e))
  on('tool.call', { tool: /^(?:Enter|Exit)Worktree$/ }, (_, e, next) => views?.changeSettings(() => next(e)) ?? next(e))

  on('session.attach', (_, e, next) => {
    if (views && !views.isWatched) followTurns(on, views)
    if (views) views.isWatched = true
    return next(e)
  })

  on('session.load', {}, async (_, e, next) => {
    const result = await next(e)
    if (result.skip === undefined) views?.loaded(e.id !== undefined && e.messages !== undefined)
    return result
  })

  on('command.run', { command: 'turnmeter' }, async (_, e) => {
    return views?.answer(await views.command(e.args, e.presentation.columns)) ?? {}
  })

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    await $.state.get({ ...REDRAWS, id: 'band' })
    const isFree = !e.props.hasSurvey && e.props.view.agentId === undefined
    return (isFree && (await views?.drawBand($.ui.resolve(e), e))) || next(e)
  })

  on('ui.render', { component: 'Pane', requestId: 'turnmeter-usage' }, async ($, e, next) => {
    await $.state.get({ ...REDRAWS, id: 'usage' })
    return views?.drawUsage($.ui.resolve(e), e.props.bodyColumns) ?? next(e)
  })

  on('ui.render', { component: 'Pane', requestId: 'turnmeter-history' }, async ($, e, next) => {
    await $.state.get({ ...REDRAWS, id: 'history' })
    return views?.history.draw($.ui.resolve(e), e.props.bodyColumns) ?? next(e)
  })
}
