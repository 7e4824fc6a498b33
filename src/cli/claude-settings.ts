// Claude Code's settings files, as far as they bear on turnmeter. A project's own are left out, as they cannot
// set a plugin's options.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { PriceBook } from '../core/price/price-book.ts'
import type { Complain, Options, Variables } from '../core/settings/options.ts'
import { priceBookOf } from '../core/settings/prices.ts'
import { type SettingsContent, writtenOptions } from '../core/settings/settings-file.ts'
import { isMissing } from '../export/ports.ts'
import { configFolder, managedFolder } from './folders.ts'

export type SettingsFile = { path: string; isManaged: boolean; settings: SettingsContent }

export function readSettingsFile(path: string, isManaged: boolean, complain: Complain): SettingsFile[] {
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

export function readManagedFiles(complain: Complain): SettingsFile[] {
  const paths = [
    join(managedFolder(), 'managed-settings.json'),
    ...dropIns(join(managedFolder(), 'managed-settings.d')),
  ]
  return paths.flatMap((path) => readSettingsFile(path, true, complain))
}

/** Claude Code goes by one source of policy: what it has cached from the claude.ai console, or else the files. */
function readPolicy(complain: Complain): SettingsFile[] {
  const cached = readSettingsFile(join(configFolder(), 'remote-settings.json'), true, complain)
  const hasPolicy = cached.some(({ settings }) => Object.keys(settings).length > 0)
  if (!hasPolicy) return readManagedFiles(complain)
  return cached[0]?.settings.managedSourcesBehavior === 'merge' ? [...readManagedFiles(complain), ...cached] : cached
}

/** In order of precedence: a later file beats an earlier one. */
export function readSettings(complain: Complain): SettingsFile[] {
  return [...readSettingsFile(join(configFolder(), 'settings.json'), false, complain), ...readPolicy(complain)]
}

export function optionsIn(files: readonly SettingsFile[]): Options {
  return writtenOptions(files.map(({ settings }) => settings))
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
