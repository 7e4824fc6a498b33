// The built command against a store that misbehaves. test/system/team has the real ones.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { commandWith } from '../../harness/command.ts'
import { freePort } from '../../harness/ports.ts'
import { serve } from '../../harness/serve.ts'

const TOKEN = 'query-secret-1234'

/** $5 in the first step of every query for cost, and nothing else. */
function answerTo(form) {
  const sample = [Date.parse(form.get('time') ?? form.get('start')) / 1000, '5']
  const [resultType, values] = form.has('time') ? ['vector', { value: sample }] : ['matrix', { values: [sample] }]
  const result = form.get('query').includes('(turnmeter_cost') ? [{ metric: { user: 'a' }, ...values }] : []
  return { status: 'success', data: { resultType, result } }
}

/** `misbehave` answers in place of the store, for one of the command's several queries. */
async function storeWith(t, misbehave) {
  const requests = []
  const { url, close } = await serve((request, response, body) => {
    const form = new URLSearchParams(`${body}`)
    requests.push(request)
    if (misbehave && form.get('query').includes('price)')) return misbehave(response, answerTo(form), request)
    response.end(JSON.stringify(answerTo(form)))
  })
  t.after(close)
  return { url, requests }
}

const json = (change) => (response, answer) => response.end(JSON.stringify({ ...answer, ...change }))
const status = (code, text, headers) => (response) => response.writeHead(code, headers).end(text)
const withSample = (change) => (response, answer) => {
  change(answer.data.result[0].values[0])
  response.end(JSON.stringify(answer))
}

const FAULTS = {
  'a refused token': [status(401), /refuses the login \(401\)/],
  'a wrong path': [status(404, '404 page not found'), /answers 404. Give the address of its PromQL API/],
  'a redirect': [status(302, '', { location: '/login' }), /redirects \(302\)/],
  'a login page': [status(200, '<!doctype html>'), /answers with a web page/],
  'an overloaded store': [status(503, '{"status":"error","error":"too many samples"}'), /503: too many samples/],
  'an error under status 200': [json({ status: 'error', error: 'shard lost' }), /an error: shard lost/],
  'a warning': [json({ warnings: ['no StoreAPIs matched'] }), /may not be whole: no StoreAPIs matched/],
  "a cluster's partial answer": [json({ isPartial: true }), /only a partial answer/],
  'half an answer': [(response, answer) => response.end(JSON.stringify(answer).slice(0, 60)), /only a part of one/],
  'a connection that breaks': [(response) => response.write('{"status"', () => response.destroy()), /broke off/],
  "another API's JSON": [json({ data: [] }), /gave no PromQL answer/],
  'times moved by a cache': [withSample((sample) => (sample[0] += 0.001)), /other times than it was asked/],
  'a value that is no number': [withSample((sample) => (sample[1] = 'NaN')), /no amount: NaN/],
  'no answer': [() => {}, /did not answer in time/, '--timeout', '2'],
  'an error that quotes the token': [
    (response, _, request) => response.writeHead(400).end(`bad ${request.headers.authorization}`),
    /answers 400: bad Bearer \[hidden\]/,
  ],
}

test('the stand-in store gives a total when it behaves', async (t) => {
  const { url } = await storeWith(t)
  assert.equal((await commandWith(t).json(['team', '2026-06', '--url', url])).totals.costUsd, 5)
})

for (const [name, [misbehave, message, ...more]] of Object.entries(FAULTS)) {
  test(`${name} gives an error, and no total and no page`, async (t) => {
    const [{ url, requests }, command] = [await storeWith(t, misbehave), commandWith(t)]
    const args = ['team', '2026-06', '--url', url, '--html', 'page.html', ...more]
    const { code, stdout, stderr } = await command.run(args, { env: { TURNMETER_QUERY_TOKEN: TOKEN } })
    assert.match(stderr, message)
    assert.deepEqual([code, stdout, existsSync(join(command.home, 'page.html'))], [1, '', false])
    assert.ok(!stderr.includes(TOKEN) && requests.every((request) => request.url.startsWith('/api/v1/')))
  })
}

test('a port on which nothing listens gives an error that leaves the password out', async (t) => {
  const url = `http://admin:${TOKEN}@127.0.0.1:${await freePort()}`
  const { code, stderr } = await commandWith(t).run(['team', '--url', url])
  assert.match(stderr, /The store at http:\/\/127.0.0.1:\d+ cannot be reached.*ECONNREFUSED/)
  assert.equal(code, 1)
})

test('the login comes from a variable, a file or the address, and goes with every query', async (t) => {
  const command = commandWith(t)
  writeFiles(command.home, { token: `\ufeff${TOKEN}\r\n` })
  const sent = async (address, args, env) => {
    const { url, requests } = await storeWith(t)
    await command.print(['team', '2026-06', '--short', '--url', address(url), ...args], { env })
    const lines = requests.map(({ url, headers }) => [url.split('/api/')[0], headers.authorization, headers['x-org']])
    return [...new Set(lines.map((line) => line.join(' ').trim()))]
  }
  const env = { TURNMETER_QUERY_TOKEN: TOKEN, TURNMETER_QUERY_HEADERS: 'X-Org=7' }
  assert.deepEqual(await sent((url) => `${url}/prom/api/v1/query`, [], env), [`/prom Bearer ${TOKEN} 7`])
  assert.deepEqual(await sent((url) => `${url}/`, ['--token-file', 'token']), [`Bearer ${TOKEN}`])
  assert.deepEqual(await sent((url) => url.replace('//', '//me:p%40ss@'), []), [`Basic ${btoa('me:p@ss')}`])
})

test('options that make no sense together are refused before the store is asked', async (t) => {
  const [{ url, requests }, command] = [await storeWith(t), commandWith(t)]
  const cases = {
    '--by colour': /"colour" is not one/,
    '--by cost-centre': /come from a roster/,
    '--invoice 5 --team web': /the whole invoice would go to one team/,
    '--invoice 5 --by session': /cannot be split by session/,
    '--url localhost:9090': /begins with http/,
  }
  for (const [args, message] of Object.entries(cases)) {
    const { code, stderr } = await command.run(['team', '--url', url, ...args.split(' ')])
    assert.match(stderr, message)
    assert.equal(code, 2)
  }
  assert.equal(requests.length, 0)
})
