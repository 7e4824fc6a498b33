import type { EngineInterface, On } from 'claude-code'
import { type Asker, CacheWarnings, Holds, type Session } from '../dist/mod/turnmeter.js'

const holds = new Holds()

/** Prompts from these come from a person, or a program in a person's place. */
const ASKABLE = ['composer', 'bridge', 'sdk']

/** What a step's hook needs to ask about a budget. Its time stands still while it is inside the `state.get` below. */
export function askerOf($: EngineInterface): Asker {
  return {
    ask: (question, options) => $.ui.ask(question, { options, header: 'Budget' }),
    hold: (work) => holds.hold(work, () => $.state.get({ plugin: 'turnmeter', key: 'held' })),
  }
}

export function registerBudgets(on: On, current: () => Session | undefined): void {
  on('state.get', { plugin: 'turnmeter', key: 'held' }, async (_, e, next) => {
    const session = current()
    if (session) await holds.linger(session.host)
    return next(e)
  })

  on('prompt.submit', {}, (_, e, next) => {
    if (ASKABLE.includes(e.origin.kind)) current()?.guard.budgets.prompted()
    return next(e)
  })

  // Other hooks may want the turn to go on. This also gives a headless result its own `terminal_reason`.
  on('classic.Stop', async (_, e, next) => {
    const [result, session] = [await next(e), current()]
    if (!session?.guard.stop || (session.host.isInteractive && result.block === undefined)) return result
    return { preventContinuation: true, stopReason: 'A turnmeter budget is used up.' }
  })
}

export function registerCacheWarnings(on: On, session: Session): void {
  const warnings = new CacheWarnings(session)

  on('session.state', (_, e, next) => {
    warnings.follow(e.status).catch(session.fault)
    return next(e)
  })

  on('classic.PostModelSwitch', {}, (_, e, next) => {
    warnings.modelSwitched()
    return next(e)
  })

  on('classic.SubagentStop', (_, e, next) => {
    warnings.ended(e.agent_id)
    return next(e)
  })

  if (!(Number(session.options.confirmColdSend) > 0)) return
  on('prompt.submit', { origin: { kind: 'composer' } }, async ($, e, next) => {
    const ask: Asker['ask'] = (question, options) => $.ui.ask(question, { options, header: 'Cold cache' })
    if (e.turnId !== undefined || (await warnings.confirm(ask).catch(session.fault)) !== false) return next(e)
    return { drop: 'Not sent, as you chose. It is back in the prompt.' }
  })
}
