// The setting that takes an item out of the prompt. A test runs each of them on the real Claude Code.
import type { SettingsFile } from '../../claude-settings.ts'
import type { Item } from './items.ts'

/** `settings` are to be merged into the user's `settings.json`. */
export type Removal = { settings?: object; note?: string }

/** By its name, each plugin that the settings speak of, as `name@marketplace`. Of two with one name, the one that is on. */
export type Plugins = ReadonlyMap<string, { id: string; isManaged: boolean }>

export function pluginsIn(files: readonly SettingsFile[]): Plugins {
  const all = files.flatMap(({ settings, isManaged }) =>
    Object.entries({ ...settings.enabledPlugins }).map(([id, isOn]) => ({ id, isManaged, isOn: isOn !== false })),
  )
  const onLast = all.sort((a, b) => Number(a.isOn) - Number(b.isOn))
  return new Map(onLast.map((plugin) => [plugin.id.split('@')[0] as string, plugin]))
}

const MANAGED: Removal = { note: 'Only your admin can remove it.' }
const denying = (rule: string): Removal => ({ settings: { permissions: { deny: [rule] } } })

export function removalOf({ kind, name, serverName, scope }: Item, plugins: Plugins): Removal {
  switch (kind) {
    case 'mcp':
      // A rule hides a server's tools and leaves its instructions, but needs only the name that the tools give.
      return serverName ? { settings: { deniedMcpServers: [{ serverName }] } } : denying(`mcp__${name}`)
    case 'agent':
      return denying(`Agent(${name})`)
    case 'skill': {
      const settings = { skillOverrides: { [name]: 'user-invocable-only' } }
      // A command in a subfolder is named like a plugin's skill, on which this setting has no effect.
      const [prefix, rest] = name.split(':')
      return rest ? { settings, note: `If ${prefix} is a plugin, turn that off in /plugin instead.` } : { settings }
    }
    case 'plugin': {
      const { id = name, isManaged } = plugins.get(name) ?? {}
      return isManaged ? MANAGED : { settings: { enabledPlugins: { [id]: false } }, note: 'All of the plugin goes.' }
    }
    case 'memory': {
      if (scope === 'Managed') return MANAGED
      const settings = scope === 'AutoMem' ? { autoMemoryEnabled: false } : { claudeMdExcludes: [name] }
      return { settings, note: 'Or shorten the file.' }
    }
  }
}

function contains(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part)) return Array.isArray(whole) && part.every((one) => whole.some((own) => contains(own, one)))
  if (typeof part !== 'object' || part === null) return whole === part
  return Object.entries(part).every(([key, value]) => contains((whole as Record<string, unknown>)?.[key], value))
}

export function isInForce({ settings }: Removal, files: readonly SettingsFile[]): boolean {
  return settings !== undefined && files.some((file) => contains(file.settings, settings))
}
