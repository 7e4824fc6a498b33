// For "claude plugin test", whose kit checks each drawing against the rules of a surface.
import { expect, mock, test } from 'claude-code/testing'

const SURFACES = ['terminal', 'desktop', 'vscode', 'mobile']
const SITE = { bodyColumns: 120, scroll: { offset: 0, bodyRows: 40 }, view: {} }
const BAND = { ...SITE, hasSurvey: false, isCollapsed: false, isWorking: false, maxRows: 10 }
const PANE = { ...SITE, title: 'pane', isFocused: true, placement: 'dock' }

async function start($, on) {
  const clock = mock.clock(on)
  mock.env(on, {})
  const context = { tokens: 50_000, window: 1e6, breakdown: { rawMaxTokens: 200_000, autoCompactThreshold: 167_000 } }
  on('session.usage', () => ({ value: { startedAt: 0, context, rateLimits: [], cost: { usd: 0 } } }))
  on('session.model', () => ({ value: 'claude-opus-5-6' }))
  on('session.root', () => ({ value: '/project' }))
  on('agent.list', () => ({ value: [] }))
  on('command.register', (_, e) => ({ value: { command: e.name } }))
  on('fs.stat', () => ({ value: { kind: 'file', size: 7, mtimeMs: 1, isLink: false } }))
  on('tool.call', (_, e) => ({ result: { type: 'create', content: e.content, structuredPatch: [] } }))
  on('session.start', (_, e) => ({ cwd: e.cwd }))
  await $.session.start({ cwd: '/project', surface: 'terminal', isInteractive: true })
  for (const name of ['a', 'b']) {
    await $.tool.call({ tool: 'Write', file_path: `/project/${name}.txt`, content: `private ${name}\n` })
  }
  await clock.settle()
  return clock
}

const pane = ($, surface, requestId) =>
  $.ui.mount({ plugin: 'turnmeter', surface, component: 'Pane', requestId, props: PANE })

test('the band and the usage pane draw on every surface', async ($, on) => {
  await start($, on)
  for (const surface of SURFACES) {
    const band = await $.ui.mount({ plugin: 'turnmeter', surface, component: 'AbovePrompt', props: BAND })
    expect(await band.find({ text: /context 50k\/200k 25% · 117k to auto-compact/ })).toBeDefined()
    expect(JSON.stringify(await band.drawn()).includes('/replay')).toBe(surface === 'terminal')
    const usage = await pane($, surface, 'turnmeter-usage')
    expect(await usage.find({ text: /Write/ })).toBeDefined()
  }
})

test("a file's content is drawn in the terminal, and on no other surface", async ($, on) => {
  await start($, on)
  for (const surface of SURFACES) {
    const replay = await pane($, surface, 'turnmeter-replay')
    expect(JSON.stringify(await replay.drawn()).includes('private a')).toBe(surface === 'terminal')
  }
})

test("the command's output draws on every surface", async ($, on) => {
  const stdout = '\u001b[1mUsage\u001b[22m\n\nCost  $1.00\n'
  on('process.run', () => ({ value: { exitCode: 0, stdout, stderr: '' } }))
  on('session.id', () => ({ value: 'id' }))
  on('session.cwd', () => ({ value: '/project' }))
  on('settings.read', () => ({ value: {} }))
  on('ui.open', () => ({ value: { isPlaced: true } }))
  const clock = await start($, on)
  await $.command.run({ command: 'turnmeter', args: '7d', presentation: { isFullscreen: true, columns: 120 } })
  for (const surface of SURFACES) {
    const history = await pane($, surface, 'turnmeter-history')
    await clock.advance(1000)
    expect(await history.find({ text: /Cost {2}\$1\.00/ })).toBeDefined()
  }
})
