// A marker goes into every name and text that a model, a server or a prompt controls.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { assertAllBilled, bash, subagent } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { exporting } from '../../harness/exporting.ts'
import { mcpServer } from '../../harness/mcp-server.ts'
import { openTerminal } from '../../harness/terminal.ts'

const MARK = 'zq7mark'

for (const maskNames of [false, true]) {
  test(`no marked text reaches a payload, with maskNames ${maskNames}`, async (t) => {
    const { sink, dev } = await exporting(t, {
      options: { maskNames },
      env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1', ENABLE_TOOL_SEARCH: 'false' },
    })
    writeFiles(dev.work, {
      '.claude/agents/auditor.md': `---\nname: auditor\ndescription: ${MARK}\n---\n${MARK}`,
      '.claude/skills/payroll/SKILL.md': `---\ndescription: ${MARK}\n---\n${MARK}`,
      'mcp.json': { mcpServers: { ledger: mcpServer(MARK) } },
    })
    const calls = [
      subagent('task', `${MARK} role`, { name: `${MARK}-plan`, description: MARK }),
      subagent('task', 'auditor', { name: `${MARK}-audit` }),
      subagent('task', `${MARK} type`),
      { name: 'Skill', input: { skill: MARK } },
      { name: 'Skill', input: { skill: 'payroll', args: MARK } },
      { name: `mcp__ledger__${MARK}`, input: { query: MARK } },
      { name: `mcp__${MARK}__${MARK}`, input: {} },
      { name: MARK, input: {} },
      bash(`echo ${MARK}`),
    ]
    const models = [`/home/${MARK}/coder.gguf`, MARK, `claude-${MARK}-5`, `${MARK}-claude-opus-4-5-${MARK}`]
    dev.api.script = ({ first, body }) => {
      const call = first.includes('begin') && body.tools?.length > 0 && calls.shift()
      const model = models[dev.api.billed.length % models.length]
      const answer = { text: call ? MARK : `${MARK} done`, thinking: MARK, tools: call ? [call] : undefined }
      return {
        ...answer,
        model,
        serverTool: MARK,
        headers: { 'request-id': MARK },
        extraUsage: { speed: MARK, inference_geo: MARK },
      }
    }
    const args = ['--teammate-mode', 'in-process', '--mcp-config', 'mcp.json', '--allowedTools', 'Skill,mcp__ledger']
    const terminal = await openTerminal(dev, { args })
    await terminal.say(`begin ${MARK}`)
    await eventually(() => assert.equal(sink.total('toolCalls', 'tool').Bash, 1))
    await terminal.sees(/done/)
    await terminal.say(`/mcp__ledger__${MARK}`)
    await eventually(() =>
      assert.ok(dev.api.requests.some(({ body }) => JSON.stringify(body).includes('from the server'))),
    )
    await eventually(() => assertAllBilled(dev.api, sink.total))

    // Each way in was taken.
    const [auditor, payroll, ledger] = maskNames ? Array(3).fill('custom') : ['auditor', 'payroll', 'ledger']
    assert.deepEqual(Object.keys(sink.total('requests', 'agent.type')).sort(), [auditor, 'main', 'teammate'].sort())
    assert.deepEqual(Object.keys(sink.total('requests', 'model')).sort(), ['claude-opus-4-5', 'custom'])
    assert.deepEqual(Object.keys(sink.total('serverToolCalls', 'tool')), ['custom'])
    const worked = Object.keys(sink.total('toolCalls', 'outcome', 'kind', 'target')).filter((key) =>
      key.startsWith('ok'),
    )
    for (const key of ['subagent teammate', `subagent ${auditor}`, `skill ${payroll}`, `mcp ${ledger}`])
      assert.ok(worked.includes(`ok ${key}`), `${key} in ${worked}`)
    assert.equal(Object.keys(sink.total('requests', 'agent.id')).length, 3)
    assert.doesNotMatch(JSON.stringify(sink.requests), new RegExp(MARK, 'i'))
  })
}
