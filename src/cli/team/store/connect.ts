// From the options to the store that they mean, and its login.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { unescape as withoutEscapes } from 'node:querystring'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { cleanText } from '../../../core/settings/options.ts'
import { parsePairs } from '../../../core/settings/pairs.ts'
import { readSettings } from '../../../stack/cli/settings.ts'
import { misuse, Refusal } from '../../errors.ts'
import { pathOf } from '../../folders.ts'
import { stackTransport } from './in-stack.ts'
import { directTransport } from './send.ts'
import { Store } from './store.ts'

export type StoreOptions = { url?: string; stack?: string; tokenFile?: string; timeout: number }

type Headers = Record<string, string>

/** As deploy/compose.yaml gives it to Grafana. */
const OWN_PROMETHEUS = 'http://prometheus:9090'

function tokenIn(file: string): string {
  let token: string | undefined
  try {
    token = cleanText(legacyHookDecode(readFileSync(pathOf(file))))
  } catch (error) {
    // The name is left out, in case the token itself was typed in its place.
    throw new Refusal(`The file that --token-file names cannot be read (${(error as NodeJS.ErrnoException).code}).`)
  }
  if (token === undefined) throw new Refusal('The file that --token-file names is empty.')
  return token
}

function givenHeaders({ tokenFile }: StoreOptions): Headers {
  const pairs = parsePairs(cleanText(process.env.TURNMETER_QUERY_HEADERS), /[=:]/)
  if (!pairs) throw misuse('TURNMETER_QUERY_HEADERS must be Name=value, with commas between several.')
  const token = tokenFile === undefined ? cleanText(process.env.TURNMETER_QUERY_TOKEN) : tokenIn(tokenFile)
  if (token) pairs.push(['authorization', /^(bearer|basic) /i.test(token) ? token : `Bearer ${token}`])
  // Node's own message for a bad header would quote it.
  if (pairs.some(([name, value]) => !/^[\w-]+$/.test(name) || !/^[ -~]*$/.test(value)))
    throw misuse("The store's token or one of its headers holds a line break, or another character that HTTP forbids.")
  return Object.fromEntries(pairs.map(([name, value]) => [name.toLowerCase(), value]))
}

/** The address without the API's own path, and its `user:password@` as a header. It is never quoted, for that reason. */
function addressIn(text: string): { url: URL; login: Headers } {
  const typed = cleanText(text) ?? ''
  if (!/^https?:\/\//i.test(typed) || !URL.canParse(typed))
    throw misuse('--url takes an address that begins with http:// or https://, such as http://localhost:9090.')
  const url = new URL(typed)
  const pair = (url.username || url.password) && withoutEscapes(`${url.username}:${url.password}`)
  const pathname = url.pathname.replace(/(\/api\/v1(\/query(_range)?)?)?\/*$/, '')
  return {
    url: Object.assign(url, { username: '', password: '', hash: '', pathname }),
    login: pair ? { authorization: `Basic ${Buffer.from(pair).toString('base64')}` } : {},
  }
}

function deployFolder(given: string | undefined): string {
  // From dist/cli, where the bundle runs.
  const places =
    given === undefined ? [join(__dirname, '../../deploy')] : [pathOf(given), join(pathOf(given), 'deploy')]
  const found = places.find((place) => ['.env', 'compose.yaml'].every((name) => existsSync(join(place, name))))
  if (found) return found
  throw misuse(
    given === undefined
      ? "Give the store's address with --url. On the stack's server, run the command from the stack's own clone, or name its deploy folder with --stack."
      : `No stack has been set up in ${given}, or you may not read its .env.`,
  )
}

function stackStore(deploy: string, headers: Headers, timeoutMs: number): Store {
  const { STORE, STORE_URL, STORE_AUTHORIZATION, QUERY_URL } = readSettings(deploy)
  if (STORE === 'otlp') throw new Refusal("With STORE=otlp, the team's data is in a store that answers no PromQL.")
  const { url, login } = addressIn(QUERY_URL ?? OWN_PROMETHEUS)
  const writtenTo = new URL(STORE_URL ?? OWN_PROMETHEUS).origin
  if (!QUERY_URL && writtenTo !== OWN_PROMETHEUS)
    throw new Refusal("The team's data goes to STORE_URL. Set QUERY_URL in deploy/.env, or give --url.")
  const stacks = STORE_AUTHORIZATION && url.origin === writtenTo && { authorization: STORE_AUTHORIZATION }
  const transport = stackTransport(deploy, url.origin === OWN_PROMETHEUS)
  return new Store(transport, url, { ...stacks, ...login, ...headers }, timeoutMs)
}

export function connect(options: StoreOptions): Store {
  const [headers, timeoutMs] = [givenHeaders(options), options.timeout * 1000]
  if (options.url === undefined) return stackStore(deployFolder(options.stack), headers, timeoutMs)
  if (options.stack !== undefined) throw misuse('Give either --url or --stack, not both.')
  const { url, login } = addressIn(options.url)
  return new Store(directTransport(), url, { ...login, ...headers }, timeoutMs)
}
