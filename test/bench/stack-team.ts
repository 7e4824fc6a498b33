// What the stack benchmark needs to time "turnmeter team".
import assert from 'node:assert/strict'
import { scratchFolder, writeFiles } from '../harness/claude.ts'
import { commandAt, commandEnv } from '../harness/command.ts'
import { serve } from '../harness/serve.ts'
import { GNU_TIME, usageIn } from './gnu-time.ts'

/** Everybody is on it, and every tenth person changes team in the middle of the period. */
function rosterOf(developers, { since, until }) {
  const middle = new Date((since + until) / 2).toISOString().slice(0, 10)
  const rows = Array.from({ length: developers }, (_, one) => [
    `dev-${one}@example.com,team-${one % 25},centre-${one % 7},`,
    ...(one % 10 === 0 ? [`dev-${one}@example.com,team-moved,centre-moved,${middle}`] : []),
  ])
  return ['Email,Team,Cost centre,From', ...rows.flat()].join('\n')
}

/** `[name, run]` for each way to run the command. A run fails unless it reports `requests`. */
export function teamRuns(t, url, period, developers, requests) {
  const command = commandAt(writeFiles(scratchFolder(t), { 'roster.csv': rosterOf(developers, period) }))
  const [since, until] = [period.since, period.until].map((at) => new Date(at).toISOString())
  const run = (options) => async () => {
    const text = await command.print(['team', '--url', url, '--since', since, '--until', until, ...options.split(' ')])
    const shown = options.includes('--json') ? `"requests": ${requests},` : requests.toLocaleString('en')
    assert.ok(text.includes(shown), `${shown} is missing`)
  }
  const forms = ['--top 10', '--json', '--html -', '--by user', '--invoice 500000 --roster roster.csv --by cost-centre']
  return forms.map((options) => [`\`${options}\``, run(options)])
}

/**
 * The command's own time and memory with `times` as many people, under a heap of 1 GiB. A relay repeats each person in
 * the store's answers, and keeps those, so the store's time is left out. Needs GNU time.
 */
export async function timeCrowd(t, url, period, times, form) {
  const answers = new Map()
  const multiplied = async (path, body) => {
    const headers = { 'content-type': 'application/x-www-form-urlencoded' }
    const answer = await (await fetch(url + path, { method: 'POST', headers, body })).json()
    const copies = (one) =>
      Array.from({ length: one.metric.user ? times : 1 }, (_, copy) =>
        copy === 0 ? one : { ...one, metric: { ...one.metric, user: `${copy}.${one.metric.user}` } },
      )
    return JSON.stringify({ ...answer, data: { ...answer.data, result: answer.data.result.flatMap(copies) } })
  }
  const relay = await serve(async (request, response, body) => {
    if (!answers.has(`${body}`)) answers.set(`${body}`, multiplied(request.url, body))
    response.writeHead(200, { 'content-type': 'application/json' }).end(await answers.get(`${body}`))
  })
  t.after(relay.close)
  const [since, until] = [period.since, period.until].map((at) => new Date(at).toISOString())
  const args = ['team', '--url', relay.url, '--since', since, '--until', until, ...form.split(' ')]
  const env = { NODE_OPTIONS: `${commandEnv('').NODE_OPTIONS} --max-old-space-size=1024` }
  const command = commandAt(scratchFolder(t))
  const run = () => command.run(args, { env, wrap: GNU_TIME })
  await run()
  const { code, stderr } = await run()
  assert.equal(code, 0, stderr)
  const { seconds, megabytes } = usageIn(stderr)
  return `${seconds.toFixed(2)}, ${Math.round(megabytes)}`
}
