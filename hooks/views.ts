import type { On } from 'claude-code'
import type { Session } from '../dist/mod/turnmeter.js'

export function registerViews(on: On, current: () => Session | undefined): void {
  on('session.start', { cwd: /./ }, async ($, e, next) => {
    const started = await next(e)
    await $.command.register({ name: 'turnmeter', description: "Shows this session's usage and export status" })
    return started
  })

  on('command.run', { command: 'turnmeter' }, async (_, e) => {
    if (e.args.trim() === 'adopt') return { text: await current()?.adopt(), isTextDisplayOnly: true }
    const rows = (await current()?.status()) ?? []
    return { text: rows.map(([label, text]) => `${label}: ${text}`).join('\n'), isTextDisplayOnly: true }
  })
}
