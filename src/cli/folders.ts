import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { cleanText } from '../core/settings/options.ts'

/** A path as people type it: a shell leaves `~` alone inside quotes and after `=`. */
export function pathOf(text: string): string {
  return resolve(text.replace(/^~(?=$|[\\/])/, () => homedir()))
}

/** One that is not absolute is to be ignored, says the XDG specification. */
export function xdgFolder(name: `XDG_${string}_HOME`): string | undefined {
  const folder = process.env[name]
  return folder && isAbsolute(folder) ? folder : undefined
}

/** What `CLAUDE_CONFIG_DIR` names. As for ccusage, it can be a list, and can name a config folder's `projects`. */
export function namedConfigFolders(): string[] {
  const text = cleanText(process.env.CLAUDE_CONFIG_DIR) ?? ''
  const names =
    text.includes(',') && existsSync(pathOf(text)) ? [text] : text.split(',').flatMap((name) => cleanText(name) ?? [])
  const isProjects = (path: string): boolean => basename(path) === 'projects' && !existsSync(join(path, 'projects'))
  return [...new Set(names.map(pathOf).map((path) => (isProjects(path) ? dirname(path) : path)))]
}

/** The one whose settings count. */
export function configFolder(): string {
  return namedConfigFolders()[0] ?? pathOf('~/.claude')
}

function ownFolder(xdg: string | undefined, usual: { windows: string; mac: string; other: string }): string {
  const { LOCALAPPDATA } = process.env
  if (xdg) return join(xdg, 'turnmeter')
  if (process.platform === 'win32' && LOCALAPPDATA) return join(LOCALAPPDATA, 'turnmeter', usual.windows)
  return join(homedir(), process.platform === 'darwin' ? usual.mac : usual.other, 'turnmeter')
}

export function cacheFolder(): string {
  return ownFolder(xdgFolder('XDG_CACHE_HOME'), { windows: 'Cache', mac: 'Library/Caches', other: '.cache' })
}

export function historyFolder(): string {
  const usual = { windows: 'Data', mac: 'Library/Application Support', other: '.local/share' }
  return join(ownFolder(xdgFolder('XDG_DATA_HOME'), usual), 'history')
}

export function managedFolder(): string {
  if (process.platform === 'win32') return String.raw`C:\Program Files\ClaudeCode`
  return process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'
}

/** A file that was built together with the command. */
export function builtFile(name: 'turnmeter' | 'worker' | 'sending' | 'team' | 'page' | 'team-page'): string {
  return join(__dirname, `${name}.js`)
}
