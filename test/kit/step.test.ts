// Run by `claude plugin test`, whose engine lets a test stand in for the model.
import { expect, mock, test } from 'claude-code/testing'

const STEP = { turnId: 'turn', index: 0, model: 'claude-opus-5-6', messageCount: 1 }
const USAGE = {
  model: STEP.model,
  input_tokens: 3,
  output_tokens: 4,
  cache_read_input_tokens: 0,
  cache_creation_input_tokens: 0,
}

for (const usage of [USAGE, null]) {
  test(`a response with ${usage ? 'usage' : 'null usage'} and no serverToolUses streams through untouched`, async ($, on) => {
    const chunks = [
      { kind: 'text', index: 0, text: 'one ' },
      { kind: 'text', index: 0, text: 'two' },
      { kind: 'stop', stopReason: 'end_turn', usage },
    ]
    const response = { turnId: 'turn', index: 0, answer: 'one two', toolUses: [], stopReason: 'end_turn', usage }
    const logged = []
    let kept = 0
    const clock = mock.clock(on)
    mock.env(on, {})
    on('session.start', (_, e) => ({ cwd: e.cwd }))
    on('settings.read', () => ({ value: {} }))
    on('command.register', (_, e) => ({ value: { command: e.name } }))
    on('agent.list', () => ({ value: [] }))
    on('ui.log', (_, e) => ({ value: void logged.push(e.text) }))
    on('session.usage', () => {
      return { value: { startedAt: 0, context: { window: 1 }, rateLimits: [], cost: { usd: 0 } } }
    })
    on('state.set', (_, e, next) => {
      kept++
      return next(e)
    })
    on('session.id', () => ({ value: 'session' }))
    on('turn.step', async function* () {
      yield* chunks
      return response
    })
    const starting = $.session.start({ cwd: '/work', surface: null, isInteractive: false })
    await clock.advance(250)
    await starting
    await clock.settle()
    const atStart = kept

    const stream = $.turn.step(STEP)
    const seen = []
    let piece = await stream.next()
    for (; !piece.done; piece = await stream.next()) seen.push(piece.value)
    await clock.settle()

    expect(seen).toMatchObject(chunks)
    expect(piece.value).toEqual(response)
    expect(kept).toBeGreaterThan(atStart)
    expect(logged).toEqual([])
  })
}
