import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { byName, commandWith } from '../../harness/command.ts'
import { apiUsage, conversation, jsonl, MODEL, toolUse } from '../../harness/transcript.ts'

const counted = ({ totals }) => [totals.requests, totals.tokens.output]

test('three rows of one message are one request with the final output, in any order', async (t) => {
  const orders = [
    [9, 9, 159],
    [9, 159, 9],
    [159, 9, 9],
  ]
  for (const requestId of ['req_1', undefined]) {
    const talks = orders.map((outputs, index) => {
      const talk = conversation()
      for (const output of outputs) talk.reply({ input: 4, output }, { id: `msg_${index}`, requestId })
      return talk
    })
    const { groups } = await commandWith(t, ...talks).json(['--by', 'session'])
    assert.deepEqual(
      groups.map(({ requests, tokens }) => [requests, tokens.input, tokens.output]),
      orders.map(() => [1, 4, 159]),
    )
  }
})

test("a gateway's responses are separate requests, though all have one message id and one call id", async (t) => {
  for (const ids of [{}, { requestId: undefined }]) {
    const talks = [conversation(), conversation()].map((talk) => {
      const call = toolUse('Bash', {}, 'call_0')
      const gateway = { id: 'msg_gateway', ...ids }
      talk.user('go')
      talk.reply({ input: 100, output: 1 }, { ...gateway, blocks: [call] })
      talk.result(call, 'done')
      talk.reply({ input: 120, output: 10 }, { ...gateway, blocks: [call] })
      talk.result(call, 'done')
      talk.user('again')
      talk.reply({ input: 120, output: 100 }, gateway)
      return talk
    })
    const report = await commandWith(t, ...talks).json()
    assert.deepEqual([...counted(report), report.totals.toolCalls], [6, 222, 4])
  }
})

test("responses of different sizes are separate, also under an id that looks like Anthropic's", async (t) => {
  const talk = conversation()
  const ids = { id: `msg_01${'A'.repeat(22)}`, requestId: undefined }
  for (const input of [100, 100, 200, 200, 300]) talk.reply({ input, output: 1 }, ids)
  assert.deepEqual(counted(await commandWith(t, talk).json()), [3, 3])
})

test('a request that is copied under a new request id counts once, whatever the file is called', async (t) => {
  for (const agentId of ['aside_question-1a2b', 'a1b2c3d']) {
    const main = conversation()
    main.user('go')
    main.call('Read', {}, { usage: { input: 40, output: 100 } })
    const copy = conversation({ session: main.session, agentId, at: '2026-03-10T13:00:00Z' })
    copy.rows.push(...main.rows.map((row) => ({ ...row, isSidechain: true, requestId: 'req_new' })))
    copy.user('by the way')
    copy.reply({ output: 5 })
    const report = await commandWith(t, main, copy).json()
    assert.deepEqual([...counted(report), report.totals.toolCalls], [2, 105, 1])
    assert.equal(report.subagents[0]?.requests, agentId.startsWith('aside') ? undefined : 1)
  }
})

test('of two copies of a request in two files, the more complete one counts, whichever is the original', async (t) => {
  for (const outputs of [
    [1, 900],
    [900, 1],
  ]) {
    const ids = { id: 'msg_1', requestId: 'req_1' }
    const [main, child] = [conversation({ session: 's' }), conversation({ session: 's', agentId: 'a1' })]
    main.reply({ input: 40, output: outputs[0] }, ids)
    child.reply({ input: 40, output: outputs[1] }, ids)
    assert.deepEqual(counted(await commandWith(t, main, child).json()), [1, 900])
  }
})

test("a fork's copies stay with a parent that goes on after it, though no row says who made them", async (t) => {
  const opening = (fork) =>
    fork.rows.push({ type: 'queue-operation', timestamp: new Date(fork.state.now).toISOString() })
  for (const [open, marks, at] of [
    [opening],
    [() => {}, { forkedFrom: { sessionId: 'z-parent' } }],
    [() => {}, {}, Date.now()],
  ]) {
    const parent = conversation({ session: 'z-parent', at })
    parent.user('go')
    parent.reply({ output: 7 })
    // Last, with no mark at all, it is the younger file that tells.
    const command = commandWith(t, parent)
    await sleep(20)
    const fork = conversation({ session: 'a-fork', at: parent.state.now + 1000 })
    open(fork)
    fork.rows.push(...parent.rows.map((row) => ({ ...row, sessionId: fork.session, ...marks })))
    fork.reply({ output: 50 })
    parent.wait(60_000)
    parent.reply({ output: 300 })
    for (const talk of [fork, parent]) command.save(talk)
    assert.deepEqual(byName((await command.json(['--by', 'session'])).groups, 'requests'), {
      'z-parent': 2,
      'a-fork': 1,
    })
  }
})

test('a model that declined is paid for if it wrote output or its category is billed, beside the one that answered', async (t) => {
  for (const [output, category, usd] of [
    [2000, 'cyber', 1.85],
    [0, 'cyber', 0.75],
    [0, 'bio', 1.75],
  ]) {
    const talk = conversation()
    const own = { input: 100_000, output: 10_000 }
    const iterations = [
      { type: 'message', model: 'claude-fable-5', ...apiUsage({ input: 100_000, output }) },
      { type: 'fallback_message', model: 'claude-opus-4-8', ...apiUsage(own) },
    ]
    const blocks = [{ type: 'fallback', from: { model: 'claude-fable-5' }, trigger: { category } }]
    talk.reply(own, { model: 'claude-opus-4-8', blocks, extraUsage: { iterations } })
    assert.equal((await commandWith(t, talk).json()).totals.costUsd, usd)
  }
})

test('web searches and regional endpoints are in the price', async (t) => {
  for (const [options, usd] of [
    [{ extraUsage: { server_tool_use: { web_search_requests: 5 } } }, 0.5],
    [{ model: 'eu.anthropic.claude-sonnet-4-6' }, 0.495],
    [{ row: { requestedModel: 'eu.anthropic.claude-sonnet-4-6' } }, 0.495],
  ]) {
    const talk = conversation()
    talk.reply({ input: 100_000, output: 10_000 }, { model: 'claude-sonnet-4-6', ...options })
    assert.equal((await commandWith(t, talk).json()).totals.costUsd, usd)
  }
})

test('a call is denied only if Claude Code refused it, whatever its error quotes', async (t) => {
  const talk = conversation()
  const fails = (name, content, tail) => talk.call(name, {}, { isError: true, content, ...tail })
  fails('Edit', '<tool_use_error>String to replace not found in file.\nString: requires approval</tool_use_error>')
  fails('WebFetch', 'The page says: this was blocked, and requires approval')
  fails('Write', "Claude requested permissions to write to a.txt, but you haven't granted it yet.")
  fails('Bash', 'Not today.', { toolDenialKind: 'user-rejected' })
  const { tools } = await commandWith(t, talk).json()
  assert.deepEqual(byName(tools, 'denied'), { Edit: 0, WebFetch: 0, Write: 1, Bash: 1 })
  assert.deepEqual(Object.values(byName(tools, 'errors')), [1, 1, 1, 1])
})

test('a result between two blocks of one response does not split it', async (t) => {
  const talk = conversation()
  const calls = [toolUse('Read'), toolUse('Read')]
  for (const call of calls) {
    talk.reply({ input: 100, output: 30 }, { id: 'msg_gateway', requestId: undefined, blocks: [call] })
    talk.result(call, 'text')
  }
  assert.deepEqual(counted(await commandWith(t, talk).json()), [1, 30])
})

test('advisor and compaction passes are added, each at the price of its own model', async (t) => {
  const talk = conversation()
  const own = { input: 1_000_000 }
  const iterations = [
    { type: 'compaction', ...apiUsage({ output: 1_000_000 }) },
    { type: 'message', ...apiUsage(own) },
    { type: 'advisor_message', model: 'claude-fable-5-2', ...apiUsage({ input: 500_000 }) },
  ]
  const blocks = [
    { type: 'server_tool_use', id: 'srvtoolu_1', name: 'advisor', input: {} },
    { type: 'text', text: 'ok' },
  ]
  talk.reply(own, { blocks, extraUsage: { iterations } })
  const { totals, models, serverTools } = await commandWith(t, talk).json()
  assert.deepEqual(byName(models, 'costUsd'), { 'claude-opus-5-6': 4 + 20, 'claude-fable-5-2': 4 })
  assert.deepEqual([totals.tokens.input, totals.tokens.output, totals.toolCalls], [1_500_000, 1_000_000, 0])
  assert.deepEqual([byName(serverTools, 'calls'), byName(serverTools, 'costUsd')], [{ advisor: 1 }, { advisor: 4 }])
})

/** A session that runs one Explore subagent. `keep` says where the subagent's rows go, and answers other files. */
function withSubagent(keep, agentId = 'a1b2c3d') {
  const main = conversation()
  const child = conversation({ session: main.session, agentId: agentId ?? undefined, isSidechain: true })
  const call = toolUse('Task', { subagent_type: 'Explore', prompt: 'look around' })
  main.user('go')
  main.reply({ output: 1 }, { blocks: [call] })
  child.user('look around')
  child.call('Grep', {}, { usage: { output: 20 } })
  child.reply({ output: 300 })
  const echo = () => {
    for (const { type, message, requestId, uuid, timestamp } of child.rows) {
      const data = { message: { type, timestamp, message, requestId, uuid }, type: 'agent_progress', agentId }
      main.add({ type: 'progress', data, parentToolUseID: call.id })
    }
  }
  const files = keep({ main, child, echo }) ?? {}
  main.result(call, 'found', { toolUseResult: { agentId, usage: apiUsage({ output: 300 }), totalTokens: 300 } })
  return [main, files]
}

const LAYOUTS = {
  inline: withSubagent(({ main, child }) => void main.rows.push(...child.rows), null),
  'beside the session': withSubagent(({ child }) => ({
    'projects/-home-dev-app/agent-a1b2c3d.jsonl': jsonl(child.rows),
  })),
  'under the session': withSubagent(({ child }) => child),
  'only in progress rows': withSubagent(({ echo }) => echo()),
  'in progress rows and a file': withSubagent(({ child, echo }) => echo() ?? child),
}

for (const [layout, contents] of Object.entries(LAYOUTS)) {
  test(`a subagent kept ${layout} counts once, under its type`, async (t) => {
    const report = await commandWith(t, ...contents).json()
    assert.deepEqual([...counted(report), report.totals.toolCalls], [3, 321, 2])
    assert.deepEqual(
      report.subagents.map(({ name, calls, requests, tokens }) => [name, calls, requests, tokens.output]),
      [['Explore', 1, 2, 320]],
    )
  })
}

test("a subagent's type comes from its .meta.json", async (t) => {
  const child = conversation({ agentId: 'a1' })
  child.user('task')
  child.reply({ output: 5 })
  const meta = { [child.path.replace('.jsonl', '.meta.json')]: { agentType: 'reviewer' } }
  assert.deepEqual(byName((await commandWith(t, child, meta).json()).subagents, 'requests'), { reviewer: 1 })
})

test('what a resumed session copies stays with the session that made it', async (t) => {
  const first = conversation({ session: 'z-first' })
  first.call('Read', {}, { usage: { output: 7 } })
  const second = conversation({ session: 'a-second', at: first.state.now })
  second.rows.push(...first.rows.map((row) => ({ ...row, sessionId: second.session })))
  second.reply({ output: 50 })
  const { groups, totals } = await commandWith(t, first, second).json(['--by', 'session'])
  assert.deepEqual([byName(groups, 'requests'), totals.toolCalls], [{ 'z-first': 1, 'a-second': 1 }, 1])
})

test('Task and Agent are subagents, TaskCreate is not, and an MCP tool is filed under its server', async (t) => {
  const talk = conversation()
  talk.call('Task', { subagent_type: 'Plan' })
  talk.call('Agent', { subagent_type: 'Plan' })
  talk.call('TaskCreate', { subject: 'x' }, { isError: true })
  talk.call('mcp__plugin_playwright_playwright__browser_click', {}, { content: 'x'.repeat(4000) })
  const { tools, subagents, mcpServers } = await commandWith(t, talk).json()
  assert.deepEqual(byName(subagents, 'calls'), { Plan: 2 })
  assert.deepEqual([byName(tools, 'calls').Agent, byName(tools, 'errors').TaskCreate], [2, 1])
  assert.deepEqual(byName(mcpServers, 'estimatedResultTokens'), { plugin_playwright_playwright: 1000 })
})

test('an image in a result is not measured by its bytes', async (t) => {
  const talk = conversation()
  talk.call('Read', {}, { content: [{ type: 'image', source: { type: 'base64', data: 'A'.repeat(900_000) } }] })
  assert.deepEqual(byName((await commandWith(t, talk).json()).tools, 'estimatedResultTokens'), { Read: 1600 })
})

test("a skill is one however it is called, two plugins' skills stay apart, and /clear is none", async (t) => {
  const talk = conversation()
  talk.call('Skill', { skill: 'design:design' })
  talk.slash('design')
  talk.call('Skill', { skill: 'one:review' })
  talk.call('Skill', { skill: 'two:review' })
  talk.user('<command-name>/clear</command-name>\n<command-message>clear</command-message>')
  talk.reply({ output: 1 })
  talk.user('<command-name>/model</command-name>\n<command-message>model</command-message>')
  talk.user('<local-command-stdout>Set model</local-command-stdout>')
  talk.call('Read', {}, { content: '<command-message>x</command-message>\n<command-name>/quoted</command-name>' })
  const { skills, totals } = await commandWith(t, talk).json()
  assert.deepEqual(byName(skills, 'calls'), { 'design:design': 2, 'one:review': 1, 'two:review': 1 })
  assert.equal(totals.toolCalls, 4)
})

test("a skill's cost is exact where rows name the skill, and marked as an estimate where they do not", async (t) => {
  const talk = conversation()
  talk.slash('named')
  talk.reply({ output: 1_000_000 }, { row: { attributionSkill: 'named' } })
  talk.slash('guessed')
  talk.reply({ output: 100_000 })
  talk.user('something else')
  talk.reply({ output: 10_000 })
  const command = commandWith(t, talk)
  const { skills } = await command.json()
  assert.deepEqual(byName(skills, 'costUsd'), { named: 20, guessed: 2 })
  assert.deepEqual(byName(skills, 'isEstimate'), { named: false, guessed: true })
  assert.match(await command.print([]), /named .* \$20\.00\nguessed .* ~\$2\.00\n/)
})

test('synthetic messages, rows with no message, new kinds of row and empty files pass without a word', async (t) => {
  const talk = conversation()
  talk.reply({ output: 99 }, { model: '<synthetic>' })
  talk.rows.push({ type: 'assistant' }, { type: 'user' }, { type: 'from-the-future', message: 7, data: null }, {})
  talk.reply({ output: 1 })
  const report = await commandWith(t, talk, { 'projects/p/empty.jsonl': '' }).json()
  assert.deepEqual([...counted(report), report.skipped], [1, 1, []])
})

test("a one-hour write has its own price, and a provider's spelling of a model is the model", async (t) => {
  const talk = conversation()
  talk.reply({ write: 344_139, write1h: 344_139 }, { model: 'global.anthropic.claude-opus-5-v1:0' })
  assert.deepEqual(byName((await commandWith(t, talk).json()).models, 'costUsd'), { 'claude-opus-5': 3.44139 })
})

test("an unknown model is unpriced until the mod's options name it or price it", async (t) => {
  const talk = conversation()
  talk.reply({ output: 1_000_000 }, { model: 'team-deployment' })
  talk.reply({ output: 1_000_000 })
  const command = commandWith(t, talk)
  const { totals, models } = await command.json()
  assert.deepEqual(
    [totals.costUsd, totals.unpricedRequests, byName(models, 'costUsd')['team-deployment']],
    [20, 1, null],
  )
  assert.match(
    await command.print([]),
    /\$20\.00\+[\s\S]*team-deployment .* unpriced[\s\S]*No price for team-deployment/,
  )

  const options = { models: 'team-deployment=claude-sonnet-5-6', prices: '{"multiplier": 0.5}' }
  command.save({
    'settings.json': `\ufeff${JSON.stringify({ pluginConfigs: { 'turnmeter@turnmeter': { options } } })}`,
  })
  assert.deepEqual(byName((await command.json()).models, 'costUsd'), { 'claude-opus-5-6': 10, 'claude-sonnet-5-6': 5 })
})

test("policy cached from the claude.ai console beats the user's options", async (t) => {
  const talk = conversation()
  talk.reply({ output: 1_000_000 }, { model: 'ours' })
  const naming = (model) => ({ pluginConfigs: { 'turnmeter@turnmeter': { options: { models: `ours=${model}` } } } })
  const policy = { ...naming(MODEL), modelPricing: { multiplier: 0.5 } }
  const command = commandWith(t, talk, { 'settings.json': naming('claude-haiku-4-5'), 'remote-settings.json': policy })
  assert.deepEqual(byName((await command.json()).models, 'costUsd'), { [MODEL]: 10 })
})

test("fast mode costs more at list prices, and nothing more at an organization's own", async (t) => {
  const talk = conversation()
  talk.reply({ output: 1_000_000 }, { extraUsage: { speed: 'fast' } })
  const command = commandWith(t, talk)
  assert.equal((await command.json()).totals.costUsd, 40)
  const prices = JSON.stringify({ overrides: { [MODEL]: { input: 1, output: 7, cacheRead: 1, cacheWrite: 1 } } })
  command.save({ 'settings.json': { pluginConfigs: { turnmeter: { options: { prices } } } } })
  assert.equal((await command.json()).totals.costUsd, 7)
})
