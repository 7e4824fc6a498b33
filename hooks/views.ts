import type { EngineInterface, On } from 'claude-code'
import { type Session, type ViewHost, type ViewName, Views } from '../dist/mod/turnmeter.js'

const EDIT_TOOLS = /^(?:Edit|Write|MultiEdit|NotebookEdit)$/
const KEPT = { plugin: 'turnmeter', key: 'views' } as const
const REDRAWS = { plugin: 'turnmeter', key: 'redraws' } as const
const PANES = { usage: 'turnmeter', replay: 'turnmeter-replay' } as const

/** The host announces a new command a tick later, and if the session has started by then, as a row of stream-json. */
const ANNOUNCE_MS = 3

const TURNMETER = {
  name: 'turnmeter',
  description: "Shows this session's usage and export status",
  argumentHint: '[status|adopt]',
}
const REPLAY = {
  name: 'replay',
  description: 'Steps through the edits of the last turn that edited',
  argumentHint: '[turns back]',
  isTerminalOnly: true,
  immediate: true,
} as const

function viewHostOf($: EngineInterface): ViewHost {
  const id = (view: ViewName): string => PANES[view as keyof typeof PANES]
  let redraws = 0
  return {
    breakdown: () => $.session.usage({ breakdown: 'summary' }),
    model: () => $.session.model(),
    root: () => $.session.root(),
    stat: (path) => $.fs.stat(path),
    redraw: (view) => $.state.set({ ...REDRAWS, id: view }, ++redraws),
    open: async (view) => {
      const pane = { id: id(view), title: view, focus: true, closeOnEscape: true, rows: 40, columns: 90 } as const
      // Usage stays beside the conversation. A diff needs the width.
      return (await $.ui.open(view === 'replay' ? { ...pane, placement: 'full' } : pane)).isPlaced
    },
    close: (view) => $.ui.close({ id: id(view) }),
    scrollToTop: (view) => $.ui.scroll({ in: id(view), to: 'start' }),
    keep: (part, value) => $.state.set({ ...KEPT, id: part }, value),
  }
}

// An empty matcher selects every event, and lets a hook stand beside the one that register.ts has for it.
export function registerViews(on: On, current: () => Session | undefined): void {
  let views: Views | undefined
  /** Another plugin or a skill may hold the name. */
  let hasReplay = false
  const watched = (): Views | undefined => (views?.isWatched ? views : undefined)
  const tell = <T>(news: (views: Views) => T): T | undefined => watched()?.session.safely(() => views && news(views))

  on('session.start', {}, async ($, e, next) => {
    const { isInteractive } = e
    const refused = (error: unknown): void => $.ui.log(String(error), { to: 'debug' })
    const registering = Promise.all([
      $.command
        .register(isInteractive ? { ...TURNMETER, immediate: true } : TURNMETER)
        .then(() => $.clock.sleep(ANNOUNCE_MS))
        .catch(refused),
      isInteractive && $.command.register(REPLAY).then(() => (hasReplay = true), refused),
    ])
    const [usage, edits] = isInteractive
      ? await Promise.all([$.state.get({ ...KEPT, id: 'usage' }), $.state.get({ ...KEPT, id: 'edits' })])
      : []
    const [started] = await Promise.all([next(e), registering])
    const session = current()
    views =
      session && new Views(session, viewHostOf($), { usage: usage?.value, edits: edits?.value }, e.surface !== null)
    if (isInteractive) $.ui.invalidate('ui.render')
    return started
  })

  on('session.attach', (_, e, next) => {
    if (views) views.isWatched = true
    return next(e)
  })

  on('session.load', {}, async (_, e, next) => {
    const result = await next(e)
    if (result.skip === undefined) views?.loaded(e.id !== undefined && e.messages !== undefined)
    return result
  })

  on('classic.PostModelSwitch', (_, e, next) => {
    tell((views) => views.modelSwitched())
    return next(e)
  })

  on('command.run', { command: ['autocompact', 'config'] }, async (_, e, next) => {
    const result = await next(e)
    tell((views) => views.reconfigured())
    return result
  })

  on('turn.start', (_, e, next) => {
    tell((views) => views.beginTurn(e))
    return next(e)
  })

  on('turn.complete', {}, async (_, e, next) => {
    const result = await next(e)
    const ending = watched()?.endTurn(e)
    if (ending && e.agentId === undefined) await views?.session.wait(next.budget.remainingMs, ending)
    return result
  })

  on('tool.run', { tool: EDIT_TOOLS }, async (_, e, next) => {
    const result = await next(e)
    await tell((views) => views.replay.toolRan(e, result))
    return result
  })

  on('tool.call', { tool: EDIT_TOOLS }, async (_, e, next) => {
    let result: Awaited<ReturnType<typeof next>> | undefined
    try {
      result = await next(e)
      return result
    } finally {
      tell((views) => views.replay.callEnded(e, result))
    }
  })

  on('command.run', { command: 'turnmeter' }, async (_, e) => views?.answer(await views.command(e.args)) ?? {})

  on('command.run', { command: 'replay' }, async (_, e, next) =>
    views && hasReplay ? views.answer(await views.replay.open(e.args.trim())) : next(e),
  )

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    await $.state.get({ ...REDRAWS, id: 'band' })
    const isFree = !e.props.hasSurvey && e.props.view.agentId === undefined
    return (isFree && (await views?.drawBand($.ui.resolve(e), e.props.bodyColumns))) || next(e)
  })

  on('ui.render', { component: 'Pane', requestId: PANES.usage }, async ($, e, next) => {
    await $.state.get({ ...REDRAWS, id: 'usage' })
    return views?.drawUsage($.ui.resolve(e), e.props.bodyColumns) ?? next(e)
  })

  on('ui.render', { component: 'Pane', requestId: PANES.replay }, async ($, e, next) => {
    await $.state.get({ ...REDRAWS, id: 'replay' })
    const kit = $.ui.resolve(e)
    // Any other surface may be on another machine.
    if (e.surface !== 'terminal') return kit.Text({ children: 'File content is shown only in the terminal.' })
    return views?.replay.draw(kit, next.budget.remainingMs) ?? next(e)
  })
}
