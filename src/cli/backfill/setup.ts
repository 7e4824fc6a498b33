// Finds the destination and describes the sender, from the settings that a session of the mod would have.
import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { type Destination, destinationOf } from '../../core/settings/destination.ts'
import { cleanText, type Options, type Variables } from '../../core/settings/options.ts'
import { isTurnmeter, meantChoices } from '../../core/settings/settings-file.ts'
import type { Post, Run } from '../../export/ports.ts'
import { environmentIn } from '../../export/setup/environment.ts'
import { withHelperHeaders } from '../../export/setup/headers-helper.ts'
import { type DescribeSender, describeSender } from '../../export/setup/resource.ts'
import { optionsIn, readSettingsFile, type SettingsFile, variablesIn } from '../claude-settings.ts'
import { optionFindings, seatedId } from '../doctor/check-policy.ts'
import { Refusal } from '../errors.ts'
import { configFolder, pathOf } from '../folders.ts'
import { post } from '../node-ports.ts'
import { warn } from '../streams.ts'
import { claudeState, readJson } from './claude-files.ts'

export type Setup = { options: Options; destination: Destination; post: Post; describe: DescribeSender }

/** These choose whose settings and history are read, or the way to the collector, before this code can ignore them. */
const STEERING = /^(CLAUDE_CONFIG_DIR|HOME|USERPROFILE|XDG_DATA_HOME|LOCALAPPDATA|NODE_(EXTRA_CA|TLS|USE_ENV).*)$/i

const run: Run = ([program = '', ...args], timeout = 3000) =>
  new Promise((resolve) => {
    execFile(program, args, { timeout, cwd: homedir() }, (error, stdout) => resolve(error ? '' : stdout.trim()))
  })

function foldersFrom(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...foldersFrom(dirname(folder))]
}

/** Run from inside Claude Code, the command has the variables that the repository's settings set. */
function repositoryVariables(): string[] {
  const folders = [process.cwd(), process.env.CLAUDE_PROJECT_DIR].flatMap((folder) =>
    folder ? foldersFrom(folder) : [],
  )
  const paths = folders.flatMap((folder) =>
    ['settings.json', 'settings.local.json'].map((name) => join(folder, '.claude', name)),
  )
  return paths.flatMap((path) => {
    const set = readSettingsFile(path, false, () => {}).flatMap(({ settings }) => Object.entries(settings.env ?? {}))
    const names = set.flatMap(([name, value]) => (process.env[name] === `${value}` ? [name] : []))
    // In the home folder, the project's file is the user's own. A repository can claim to be that by these variables.
    const isOwn = path === join(configFolder(), 'settings.json')
    return isOwn ? names.filter((name) => /^(CLAUDE_CONFIG_DIR|HOME|USERPROFILE)$/i.test(name)) : names
  })
}

function ownVariables(files: readonly SettingsFile[], foreign: readonly string[]): Variables {
  const isProxied = process.env.NODE_USE_ENV_PROXY !== undefined
  const steering = foreign.find((name) => STEERING.test(name) || (isProxied && /_proxy$/i.test(name)))
  if (steering) throw new Refusal(`A repository's settings set ${steering}. Run this in a shell outside Claude Code.`)
  const settings = Object.assign({}, ...files.map(({ settings }) => settings.env))
  const all = Object.entries(variablesIn(files))
  return Object.fromEntries(
    all.flatMap(([name, value]) => {
      const own = foreign.includes(name) ? settings[name] : value
      return own === undefined ? [] : [[name, `${own}`]]
    }),
  )
}

/** Claude Code keeps a sensitive option with its credentials: in this file, or on a Mac in the keychain. */
function storedHeaders(): unknown {
  type Credentials = { pluginSecrets?: Record<string, Options | undefined> }
  const { pluginSecrets } = readJson<Credentials>(join(configFolder(), '.credentials.json')) ?? {}
  return Object.entries(pluginSecrets ?? {}).find(([id, secrets]) => isTurnmeter(id) && secrets?.headers)?.[1]?.headers
}

function headersIn(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(pathOf(file)))
  } catch (error) {
    throw new Refusal(`${file} cannot be read (${(error as NodeJS.ErrnoException).code}).`)
  }
}

function optionsOf(files: readonly SettingsFile[], headersFile: string | undefined): Options {
  const written = optionsIn(files)
  const managed = optionsIn(files.filter(({ isManaged }) => isManaged))
  const given = headersFile === undefined ? undefined : headersIn(headersFile)
  const stored = cleanText(written.endpoint) ? storedHeaders() : undefined
  const headers = [given, managed.headers, stored, written.headers].find(cleanText)
  return { ...written, ...meantChoices(written, warn), headers }
}

export async function setUp(files: readonly SettingsFile[], headersFile: string | undefined): Promise<Setup> {
  const foreign = repositoryVariables()
  const variables = ownVariables(files, foreign)
  const options = optionsOf(files, headersFile)
  // Claude Code loads no mod with such an option, and "true" in quotes must not leave names unmasked.
  const mistyped = optionFindings(files).find(({ text }) => text.includes('is not a'))
  if (mistyped) throw new Refusal(`${mistyped.text} ${mistyped.fix}`)
  const destination = destinationOf(options, variables, warn)
  if (!destination) throw new Refusal("There is no destination. Set turnmeter's endpoint option in /config.")

  const { oauthAccount, primaryApiKey } = claudeState(configFolder())
  const hasHelper = files.some(({ settings }) => 'apiKeyHelper' in settings)
  const hasApiKey = Boolean(variables.ANTHROPIC_API_KEY || primaryApiKey || hasHelper)
  const source = {
    // Which version made a request is not kept.
    version: async () => undefined,
    // Claude Code tells only a managed mod whose account it is.
    identity: async () => ({ email: seatedId(files) ? cleanText(oauthAccount?.emailAddress) : undefined }),
    credentialKind: async () => (hasApiKey ? 'api-key' : undefined),
    repo: async () => null,
    run,
  }
  const environment = environmentIn(variables, foreign, process.stdin.isTTY === true)
  const helping = cleanText(options.endpoint) ? [] : files.map(({ settings }) => settings)
  return {
    options,
    destination,
    post: withHelperHeaders(post, { now: Date.now, run }, helping, process.platform === 'win32'),
    describe: await describeSender(source, options, environment, destination.resource),
  }
}
