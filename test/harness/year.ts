// A year of one developer's work, with little text: several projects and models, subagents, skills and cache rebuilds.
import { DAY_MS } from '../../src/core/time.ts'
import { conversation, toolUse } from './transcript.ts'

const PROJECTS = ['storefront', 'storefront', 'storefront', 'billing-api', 'billing-api', 'infra', 'docs-site']
const TOOLS = 'Bash Bash Bash Read Read Read Edit Edit Grep Write mcp__github__get_issue mcp__sentry__search'.split(' ')
const BRANCHES = ['main', 'main', 'fix-checkout', 'new-search', 'upgrade-node']
const SKILLS = ['review', 'tools:commit', 'tools:release']

/**
 * Yields the conversations of the 365 days from 1 April 2025, with about `sessions` sessions of `requests` requests.
 * The seed fixes all but the ids of rows.
 */
export function* year({ sessions = 300, requests = 30, seed = 1 } = {}) {
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647
    return seed / 2_147_483_647
  }
  const pick = (list) => list[Math.floor(random() * list.length)]
  const around = (mean) => Math.ceil(-mean * Math.log(random()))
  const hex = (digits) => Array.from({ length: digits }, () => Math.floor(random() * 16).toString(16)).join('')

  function step(talk, loop, blocks) {
    const growth = around(2200) + (loop.size === 0 ? 16_000 : 0)
    const read = loop.isLost ? 0 : loop.size
    const usage = { input: 3, output: around(450), read, write: loop.size - read + growth }
    talk.reply(usage, { model: loop.model, row: loop.row, ...(blocks && { blocks }) })
    Object.assign(loop, { size: loop.size + growth, isLost: false })
    talk.wait(around(9000))
  }

  function useTool(talk, loop) {
    const call = toolUse(pick(TOOLS))
    step(talk, loop, [call])
    talk.result(call, 'x'.repeat(around(call.name === 'Read' ? 600 : 120)), { isError: random() < 0.04 })
  }

  function subagent(talk, loop, cwd) {
    const [type, agentId] = [pick(['Explore', 'Explore', 'Plan']), `a${hex(16)}`]
    const call = toolUse('Agent', { subagent_type: type })
    step(talk, loop, [call])
    const child = conversation({ session: talk.session, cwd, agentId, at: talk.state.now })
    const own = { size: 0, model: 'claude-haiku-4-5', row: { attributionAgent: type } }
    child.user('look')
    for (let left = around(6); left > 0; left--) useTool(child, own)
    talk.state.now = child.state.now
    talk.result(call, 'found', { toolUseResult: { agentId } })
    return child
  }

  function prompt(talk, loop) {
    if (loop.size > 0 && random() < 0.2) {
      talk.wait(600_000 + around(3_600_000))
      loop.isLost = true
    } else if (loop.size > 0 && random() < 0.06) {
      Object.assign(loop, {
        model: loop.model.includes('opus') ? 'claude-sonnet-4-6' : 'claude-opus-4-7',
        isLost: true,
      })
    }
    const skill = random() < 0.15 ? pick(SKILLS) : undefined
    loop.row = { attributionSkill: skill }
    if (skill) talk.slash(skill)
    else talk.user('go on')
  }

  for (let index = 0; index < sessions; index++) {
    // Use grows over the year, and the first and the last day both have a session.
    const day = Math.round(364 * (index / (sessions - 1)) ** 0.75)
    const at = Date.parse('2025-04-01T06:00:00Z') + day * DAY_MS + random() * (day === 364 ? 0.1 : 0.7) * DAY_MS
    const [name, branch] = [pick(PROJECTS), pick(BRANCHES)]
    const cwd = `/home/dev/${name}`
    const talk = conversation({ session: [8, 4, 4, 4, 12].map(hex).join('-'), cwd, at: Math.round(at) })
    const loop = { size: 0, model: random() < 0.3 ? 'claude-sonnet-4-6' : `claude-opus-4-${day < 230 ? 6 : 7}` }
    prompt(talk, loop)
    for (let left = around(requests * 0.8); left > 0; left--) {
      if (loop.size > 170_000) {
        talk.compact()
        loop.size = 0
      }
      loop.isLost ||= random() < 0.003
      if (random() < 0.03) yield subagent(talk, loop, cwd)
      else if (random() > 0.14) useTool(talk, loop)
      else {
        step(talk, loop)
        prompt(talk, loop)
      }
    }
    for (const row of talk.rows) row.gitBranch = branch
    if (branch !== 'main' && random() < 0.1) {
      talk.rows.push({ type: 'pr-link', sessionId: talk.session, prRepository: `acme/${name}`, prNumber: index })
    }
    yield talk
  }
}
