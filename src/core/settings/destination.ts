import { type Complain, cleanText, type Options, type Variables } from './options.ts'
import { parsePairs } from './pairs.ts'

export type Destination = {
  url: string
  /** Names in lower case. The values are secrets. */
  headers: Record<string, string>
  /** The setting that names the URL, and the one that gives the headers. */
  urlSetting: string
  headersSetting: string
  timeoutMs: number
  gzip: boolean
  /** What the standard variables add to the resource. */
  resource: Record<string, string>
}

const PATH = '/v1/metrics'
const DEFAULT_TIMEOUT_MS = 10_000
/** The longest that the host lets a request take. */
const MAX_TIMEOUT_MS = 600_000
const GRPC_PORT = '4317'

/** The URL without its query, which can hold a key. */
export function shownUrl(url: string): string {
  const { origin, pathname } = new URL(url)
  return origin + pathname
}

function parseUrl(text: string, setting: string, complain: Complain): URL | undefined {
  let url: URL | undefined
  try {
    url = /^https?:\/\/\S+$/i.test(text) ? new URL(text) : undefined
  } catch {}
  if (url && !url.username && !url.password) return url
  complain(
    url
      ? `${setting} holds a login, so nothing is exported. Send it as an Authorization header instead.`
      : `${setting} is not an http:// or https:// URL, so nothing is exported. Write it as https://collector.example.com:4318.`,
  )
  return undefined
}

function parseHeaders(text: string | undefined, setting: string, complain: Complain): Record<string, string> {
  // "Name: value" is how curl and most documentation write a header.
  const pairs = parsePairs(text, /[=:]/)
  if (pairs?.every(([name, value]) => /^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[\t -~]*$/.test(value))) {
    return Object.fromEntries(pairs.map(([name, value]) => [name.toLowerCase(), value]))
  }
  complain(`${setting} is not a list of headers, so none is sent. Write it as Authorization=Bearer TOKEN.`)
  return {}
}

function fromOptions(endpoint: string, options: Options, complain: Complain): Destination | undefined {
  const [urlSetting, headersSetting] = ['The endpoint option', 'The headers option']
  const url = parseUrl(endpoint, urlSetting, complain)
  if (!url) return undefined
  url.pathname = url.pathname.replace(/(\/v1\/metrics)?\/*$/, PATH)
  const headers = parseHeaders(cleanText(options.headers), headersSetting, complain)
  return { url: url.href, headers, urlSetting, headersSetting, timeoutMs: DEFAULT_TIMEOUT_MS, gzip: true, resource: {} }
}

function isTurnedOff(variables: Variables): boolean {
  const exporters = cleanText(variables.OTEL_METRICS_EXPORTER)
    ?.toLowerCase()
    .split(/\s*,\s*/)
  return cleanText(variables.OTEL_SDK_DISABLED)?.toLowerCase() === 'true' || exporters?.includes('otlp') === false
}

function resourceOf(variables: Variables, complain: Complain): Record<string, string> {
  const pairs = parsePairs(cleanText(variables.OTEL_RESOURCE_ATTRIBUTES))
  if (!pairs) complain('OTEL_RESOURCE_ATTRIBUTES is not a list of attributes, so it is ignored. Write it as a=1,b=2.')
  const service = cleanText(variables.OTEL_SERVICE_NAME)
  return { ...Object.fromEntries(pairs ?? []), ...(service ? { 'service.name': service } : {}) }
}

function fromVariables(variables: Variables, complain: Complain): Destination | undefined {
  /** The variable for metrics beats the general one. */
  const pick = (suffix: string): { name: string; value: string | undefined } => {
    const own = `OTEL_EXPORTER_OTLP_METRICS_${suffix}`
    const name = cleanText(variables[own]) ? own : `OTEL_EXPORTER_OTLP_${suffix}`
    return { name, value: cleanText(variables[name]) }
  }
  const endpoint = pick('ENDPOINT')
  if (!endpoint.value || isTurnedOff(variables)) return undefined

  const protocol = pick('PROTOCOL')
  const isHttp = /^http\/(json|protobuf)$/i.test(protocol.value ?? '')
  if (!isHttp && (protocol.value || new RegExp(`^grpc:|:${GRPC_PORT}/?$`).test(endpoint.value))) {
    complain(
      `${protocol.value ? protocol.name : endpoint.name} does not name OTLP/HTTP, which turnmeter needs, so nothing is exported. ` +
        "Set turnmeter's endpoint option in /config to the collector's HTTP address: usually port 4318, where gRPC has 4317.",
    )
    return undefined
  }
  const url = parseUrl(endpoint.value, endpoint.name, complain)
  if (!url) return undefined
  if (!endpoint.name.includes('METRICS')) url.pathname = url.pathname.replace(/\/?$/, PATH)

  const checked = (suffix: string, valid: RegExp, fix: string): string | undefined => {
    const { name, value } = pick(suffix)
    if (value === undefined || valid.test(value)) return value?.toLowerCase()
    complain(`${name} is ignored. ${fix}`)
    return undefined
  }
  const timeout = checked('TIMEOUT', /^\d+$/, 'Give it in whole milliseconds, such as 10000.')
  const compression = checked('COMPRESSION', /^(gzip|none)$/i, 'Set it to gzip or none.')
  const never = /(?!)/
  checked('CERTIFICATE', never, 'A mod cannot pick certificates: name the file in NODE_EXTRA_CA_CERTS.')
  checked('CLIENT_CERTIFICATE', never, 'A mod cannot pick certificates: use CLAUDE_CODE_CLIENT_CERT and _KEY.')
  const headers = pick('HEADERS')
  return {
    url: url.href,
    headers: parseHeaders(headers.value, headers.name, complain),
    urlSetting: endpoint.name,
    headersSetting: headers.name,
    // The specification reads 0 as no limit.
    timeoutMs: Math.min(Number(timeout ?? DEFAULT_TIMEOUT_MS) || MAX_TIMEOUT_MS, MAX_TIMEOUT_MS),
    gzip: compression !== 'none',
    resource: resourceOf(variables, complain),
  }
}

/** The options and the variables never mix: a cloned repository can set most variables, but no option. */
export function destinationOf(options: Options, variables: Variables, complain: Complain): Destination | undefined {
  const endpoint = cleanText(options.endpoint)
  if (endpoint) return fromOptions(endpoint, options, complain)
  const destination = fromVariables(variables, complain)
  if (destination && cleanText(options.headers)) {
    complain('The headers option goes only with the endpoint option. Set both, or use OTEL_EXPORTER_OTLP_HEADERS.')
  }
  return destination
}
