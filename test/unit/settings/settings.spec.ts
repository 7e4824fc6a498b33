import assert from 'node:assert/strict'
import { test } from 'node:test'
import { destinationOf } from '../../../src/core/settings/destination.ts'
import { priceBookOf } from '../../../src/core/settings/prices.ts'
import { request } from '../../harness/records.ts'

const URL = 'https://collector.example.com:4318'

function read(options, variables = {}) {
  const problems = []
  const otlp = Object.entries(variables).map(([name, value]) => [
    name.replace(/^(?!OTEL)/, 'OTEL_EXPORTER_OTLP_'),
    value,
  ])
  return { ...destinationOf(options, Object.fromEntries(otlp), (problem) => problems.push(problem)), problems }
}

test('the endpoint option means the same however it is typed', () => {
  for (const endpoint of [
    URL,
    `${URL}/`,
    ` ${URL}\n`,
    `"${URL}"`,
    `${URL}/v1/metrics`,
    `${URL}/v1/metrics/`,
    URL.toUpperCase(),
  ]) {
    assert.deepEqual([read({ endpoint }).url, read({ endpoint }).problems], [`${URL}/v1/metrics`, []], endpoint)
  }
  assert.equal(read({ endpoint: `${URL}/otlp?key=1` }).url, `${URL}/otlp/v1/metrics?key=1`)
})

test('headers mean the same however they are typed', () => {
  for (const headers of [
    'Authorization=Basic YQ==,X-Team=a',
    "'authorization: Basic YQ==, x-team: a'",
    'Authorization=Basic%20YQ%3D%3D , X-Team = a,',
  ]) {
    assert.deepEqual(read({ endpoint: URL, headers }).headers, { authorization: 'Basic YQ==', 'x-team': 'a' }, headers)
  }
  assert.deepEqual(read({ endpoint: URL, headers: 'key=100%' }).headers, { key: '100%' })
})

test('the variables follow the OTLP exporter specification', () => {
  assert.equal(read({}, { ENDPOINT: `${URL}/base/` }).url, `${URL}/base/v1/metrics`)
  assert.equal(read({}, { ENDPOINT: URL, METRICS_ENDPOINT: `${URL}/as/is` }).url, `${URL}/as/is`)
  assert.equal(read({}, { METRICS_ENDPOINT: URL }).url, `${URL}/`)
  assert.equal(read({}, { ENDPOINT: URL, METRICS_ENDPOINT: '' }).url, `${URL}/v1/metrics`)
  assert.deepEqual(read({}, { ENDPOINT: URL, HEADERS: 'a=1', METRICS_HEADERS: 'b=2' }).headers, { b: '2' })
  assert.equal(read({}, { ENDPOINT: URL, TIMEOUT: '1', METRICS_TIMEOUT: '2500' }).timeoutMs, 2500)
  assert.ok(read({}, { ENDPOINT: URL, PROTOCOL: 'grpc', METRICS_PROTOCOL: 'http/protobuf' }).url)
  assert.ok(read({}, { ENDPOINT: URL, OTEL_METRICS_EXPORTER: 'console, OTLP' }).url)
  for (const off of [{ OTEL_SDK_DISABLED: 'TRUE' }, { OTEL_METRICS_EXPORTER: 'none' }]) {
    assert.deepEqual(read({}, { ENDPOINT: URL, ...off }), { problems: [] })
  }
})

test('options and variables never mix', () => {
  assert.deepEqual(read({ endpoint: URL }, { HEADERS: 'a=1', OTEL_SDK_DISABLED: 'true' }).headers, {})
  assert.deepEqual(read({ headers: 'a=1' }, { ENDPOINT: URL }).headers, {})
})

test('a bad setting gets one message that names it, and repeats no secret', () => {
  for (const [options, variables, message] of [
    [{ endpoint: 'collector.example.com' }, {}, /endpoint option is not an http/],
    [{ endpoint: 'https://me:SECRET@collector.example.com' }, {}, /endpoint option holds a login/],
    [{ endpoint: URL, headers: 'Bearer SECRET' }, {}, /headers option.*Authorization=Bearer TOKEN/],
    [{ endpoint: URL, headers: 'a=SECRET%0D%0Ab' }, {}, /headers option/],
    [{ headers: 'a=SECRET' }, { ENDPOINT: URL }, /goes only with the endpoint option/],
    [{}, { ENDPOINT: 'http://collector.example.com:4317' }, /OTLP_ENDPOINT does not name OTLP\/HTTP/],
    [{}, { ENDPOINT: URL, TIMEOUT: '10s' }, /OTLP_TIMEOUT.*milliseconds/],
    [{}, { ENDPOINT: URL, COMPRESSION: 'zstd' }, /OTLP_COMPRESSION.*gzip or none/],
    [{}, { ENDPOINT: URL, CERTIFICATE: '/ca.pem' }, /OTLP_CERTIFICATE.*NODE_EXTRA_CA_CERTS/],
    [{}, { ENDPOINT: URL, OTEL_RESOURCE_ATTRIBUTES: 'team' }, /OTEL_RESOURCE_ATTRIBUTES/],
  ]) {
    const { problems } = read(options, variables)
    assert.equal(problems.length, 1, message.source)
    assert.match(problems[0], message)
    assert.doesNotMatch(problems[0], /SECRET/)
  }
})

test('a bad price or mapping gets one message, and the rest still holds', () => {
  const rates = { input: 2, output: 2, cacheRead: 2, cacheWrite: 2 }
  for (const [options, message, price] of [
    [{ prices: '{"overrides":' }, /prices option.*JSON object/, undefined],
    [{ prices: JSON.stringify({ mine: rates }) }, /"overrides" and "multiplier"/, undefined],
    [{ prices: JSON.stringify({ overrides: { mine: rates, half: { input: 1 } } }) }, /"half" needs a number/, 2],
    [{ prices: JSON.stringify({ overrides: { mine: rates }, multiplier: '0.5' }) }, /"multiplier" must be/, 2],
    [{ models: 'mine' }, /models option/, undefined],
    [{ models: 'mine=claude-opsu-5' }, /"claude-opsu-5", which has no price/, undefined],
  ]) {
    const problems = []
    const book = priceBookOf(options, undefined, (problem) => problems.push(problem))
    assert.equal(problems.length, 1)
    assert.match(problems[0], message)
    assert.equal(book.cost(request({ modelId: 'Mine', tokens: { input: 1e6 } })), price)
  }
})
