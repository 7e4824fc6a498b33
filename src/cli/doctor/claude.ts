// Asks the installed Claude Code, which alone knows what it will load. No model is called.
import { execFile } from 'node:child_process'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isTurnmeter } from '../../core/settings/settings-file.ts'
import { configFolder } from '../folders.ts'

const TIMEOUT_MS = 60_000

/** With no input, the session starts and ends. */
const EMPTY_SESSION =
  '-p --input-format stream-json --output-format stream-json --verbose --no-session-persistence --strict-mcp-config'

export type Plugin = { id: string; version?: string; scope?: string; enabled?: boolean }

export type Loading = { id: string; tier: string } | { id: string; tier?: undefined; reason: string }

/** What it printed, or undefined if it failed. */
function claude(args: string[], cwd?: string): Promise<string | undefined> {
  const folder = process.env.CLAUDE_CONFIG_DIR && { CLAUDE_CONFIG_DIR: configFolder() }
  // npm installs a .cmd on Windows. Only a shell runs those, and it must not look in the current folder.
  const env = { ...process.env, ...folder, NoDefaultCurrentDirectoryInExePath: '1' }
  const options = { cwd, env, timeout: TIMEOUT_MS, shell: process.platform === 'win32' }
  return new Promise((resolve) => {
    execFile('claude', args, options, (error, stdout) => resolve(error ? undefined : stdout)).stdin?.end()
  })
}

async function json<T>(args: string[]): Promise<T | undefined> {
  try {
    return JSON.parse((await claude([...args, '--json'])) ?? '')
  } catch {
    return undefined
  }
}

export async function claudeVersion(): Promise<string | undefined> {
  return /\d+\.\d+\.\d+/.exec((await claude(['--version'])) ?? '')?.[0]
}

export async function installedPlugin(): Promise<Plugin | undefined> {
  const listed = await json<Plugin[]>(['plugin', 'list'])
  const copies = Array.isArray(listed) ? listed.filter(({ id }) => isTurnmeter(id)) : []
  return copies.find(({ enabled }) => enabled) ?? copies[0]
}

/** Claude Code keeps a sensitive option with its credentials, and tells only whether there is one. */
export async function hasStoredHeaders(pluginId: string): Promise<boolean> {
  const answer = await json<{ configured?: string[] }>(['plugin', 'configure', pluginId])
  return answer?.configured?.includes('headers') ?? false
}

/** Starts a session to see the mod load. It runs in an empty folder, as `-p` would trust a project's hooks. */
export async function tryLoading(): Promise<Loading | undefined> {
  const folder = await mkdtemp(join(tmpdir(), 'turnmeter-doctor-'))
  try {
    await claude([...EMPTY_SESSION.split(' '), '--debug-file', 'debug.log'], folder)
    const log = await readFile(join(folder, 'debug.log'), 'utf8').catch(() => '')
    const [, id, tier] = /hooks module (turnmeter@[\w.-]+) loaded \(.*?tier (\w+)\)/.exec(log) ?? []
    if (id && tier) return { id, tier }
    const [, refused, reason] = /hooks module (turnmeter@[\w.-]+) (?:not loaded|failed to load): (.*)/.exec(log) ?? []
    return refused && reason ? { id: refused, reason } : undefined
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 })
  }
}
