import type { On } from 'claude-code'
import type { Views } from '../dist/mod/turnmeter.js'

const EDIT_TOOLS = /^(?:Edit|Write|MultiEdit|NotebookEdit)$/

export function registerReplay(on: On, views: Views): void {
  const { session } = views

  on('tool.run', { tool: EDIT_TOOLS }, async (_, e, next) => {
    const result = await next(e)
    await session.safely(() => views.replay.toolRan(e, result))
    return result
  })

  on('tool.call', { tool: EDIT_TOOLS }, async (_, e, next) => {
    let result: Awaited<ReturnType<typeof next>> | undefined
    try {
      result = await next(e)
      return result
    } finally {
      session.safely(() => views.replay.callEnded(e, result))
    }
  })

  on('command.run', { command: 'replay' }, async (_, e) => views.answer(await views.replay.open(e.args.trim())))

  on('ui.render', { component: 'Pane', requestId: 'turnmeter-replay' }, async ($, e) => {
    await $.state.get({ plugin: 'turnmeter', key: 'redraws', id: 'replay' })
    const kit = $.ui.resolve(e)
    // Any other surface may be on another machine.
    if (e.surface !== 'terminal') return kit.Text({ children: 'File content is shown only in the terminal.' })
    return views.replay.draw(kit, e.props.scroll.bodyRows)
  })
}
