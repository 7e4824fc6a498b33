// Claude Code's settings files, as far as they bear on turnmeter. A project's own are left out, as they cannot
// set a plugin's options.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { PriceBook } from '../core/price/price-book.ts'
import type { Complain, Options, Variables } from '../core/settings/options.ts'
import { priceBookOf } from '../core/settings/prices.ts'
import { isMissing } from '../export/ports.ts'
import { configFolder, managedFolder } from './folders.ts'

export type Settings = {
  pluginConfigs?: Record<string, { options?: Options } | undefined>
  modelPricing?: unknown
  env?: Record<string, string>
  prependPlugins?: unknown
}

export type SettingsFile = { path: string; isManaged: boolean; settings: Settings }

export function isTurnmeter(pluginId: string): boolean {
  return /^turnmeter(@[\w.-]+)?$/.test(pluginId)
}

function read(path: string, isManaged: boolean, complain: Complain): SettingsFile[] {
  try {
    const text = new TextDecoder().decode(readFileSync(path))
    return [{ path, isManaged, settings: { ...JSON.parse(text.trim() || '{}') } }]
  } catch (error) {
    // The parser's own message quotes the file, which can hold secrets.
    const fault = (error as NodeJS.ErrnoException).code ?? 'it is not valid JSON'
    if (!isMissing(error) && fault !== 'ENOTDIR')
      complain(`${path} is ignored: ${fault}. Correct it: "claude doctor" says more.`)
    return []
  }
}

function dropIns(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith('.json') && !name.startsWith('.'))
    return names.sort().map((name) => join(folder, name))
  } catch {
    return []
  }
}

/** Claude Code goes by one source of policy: what it has cached from the claude.ai console, or else the files. */
function readPolicy(complain: Complain): SettingsFile[] {
  const cached = read(join(configFolder(), 'remote-settings.json'), true, complain)
  if (cached.some(({ settings }) => Object.keys(settings).length > 0)) return cached
  const paths = [
    join(managedFolder(), 'managed-settings.json'),
    ...dropIns(join(managedFolder(), 'managed-settings.d')),
  ]
  return paths.flatMap((path) => read(path, true, complain))
}

/** In order of precedence: a later file beats an earlier one. */
export function readSettings(complain: Complain): SettingsFile[] {
  return [...read(join(configFolder(), 'settings.json'), false, complain), ...readPolicy(complain)]
}

export function optionsIn(files: readonly SettingsFile[]): Options {
  const configs = files.flatMap(({ settings }) => Object.entries(settings.pluginConfigs ?? {}))
  return Object.assign({}, ...configs.filter(([id]) => isTurnmeter(id)).map(([, config]) => config?.options))
}

/** The variables that a session would have, but for a project's own. */
export function variablesIn(files: readonly SettingsFile[]): Variables {
  return Object.assign({}, process.env, ...files.map(({ settings }) => settings.env))
}

/** A setting that only an organization can make. */
export function managedSetting(files: readonly SettingsFile[], name: 'modelPricing' | 'prependPlugins'): unknown {
  return files.findLast(({ isManaged, settings }) => isManaged && settings[name] !== undefined)?.settings[name]
}

export function bookFrom(files: readonly SettingsFile[], complain: Complain): PriceBook {
  return priceBookOf(optionsIn(files), managedSetting(files, 'modelPricing'), complain)
}
