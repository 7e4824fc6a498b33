import { homedir } from 'node:os'
import { isAbsolute, join, resolve } from 'node:path'
import { cleanText } from '../core/settings/options.ts'

/** A path as people type it: a shell leaves `~` alone inside quotes and after `=`. */
export function pathOf(text: string): string {
  return resolve(text.replace(/^~(?=$|[\\/])/, () => homedir()))
}

export function configFolder(): string {
  return pathOf(cleanText(process.env.CLAUDE_CONFIG_DIR) ?? '~/.claude')
}

export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, 'turnmeter')
  if (process.platform === 'win32' && LOCALAPPDATA) return join(LOCALAPPDATA, 'turnmeter', 'Cache')
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'turnmeter')
}

export function managedFolder(): string {
  if (process.platform === 'win32') return String.raw`C:\Program Files\ClaudeCode`
  return process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'
}

/** A file that was built together with the command. */
export function builtFile(name: 'turnmeter' | 'worker' | 'charts'): string {
  return join(__dirname, `${name}.js`)
}
