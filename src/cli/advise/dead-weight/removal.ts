// The setting that takes an item out of the prompt. A test runs each of them on the real Claude Code.
import { statSync } from 'node:fs'
import type { SettingsFile } from '../../claude-settings.ts'
import type { Item } from './items.ts'

/** `settings` are to be merged into the user's `settings.json`. */
export type Removal = { settings?: object; note?: string }

/** By its name, each plugin that the settings speak of, as `name@marketplace`. Of two with one name, the one that is on. */
export type Plugins = ReadonlyMap<string, string>

export function pluginsIn(files: readonly SettingsFile[]): Plugins {
  const all = files.flatMap(({ settings }) => Object.entries({ ...settings.enabledPlugins }))
  const onLast = all.sort(([, a], [, b]) => Number(a !== false) - Number(b !== false))
  return new Map(onLast.map(([id]) => [id.split('@')[0] as string, id]))
}

const MANAGED: Removal = { note: 'Only your admin can remove it.' }
const OVERRULED: Removal = {
  note: "Your settings remove it, yet it still rides. Restart Claude Code, or look in the project's own settings.",
}
const denying = (rule: string): Removal => ({ settings: { permissions: { deny: [rule] } } })
const overriding = (skill: string, value: string): object => ({ skillOverrides: { [skill]: value } })

/** Without this skill, Claude Code puts all of its text in the Workflow tool's definition: about 4,400 tokens more. */
const INLINED_WHEN_HIDDEN = 'workflow-authoring'

/** The setting takes patterns, in which `[slug].md` would also be `s.md`. Brackets around a character make it plain. */
function patternFor(path: string): string {
  const slashed = /^[a-z]:\\/i.test(path) ? path.replaceAll('\\', '/') : path
  return slashed.replace(/[*?[\]{}()|]/g, '[$&]')
}

function ownRemovalOf({ kind, name, serverName, scope }: Item, plugins: Plugins): Removal {
  switch (kind) {
    case 'mcp':
      // A rule hides a server's tools and leaves its instructions, but needs only the name that the tools give.
      return serverName ? { settings: { deniedMcpServers: [{ serverName }] } } : denying(`mcp__${name}`)
    case 'agent':
      return denying(`Agent(${name})`)
    case 'skill': {
      const settings = overriding(name, name === INLINED_WHEN_HIDDEN ? 'name-only' : 'user-invocable-only')
      // A command in a subfolder is named like a plugin's skill, on which this setting has no effect.
      const [prefix, rest] = name.split(':')
      return rest ? { settings, note: `If ${prefix} is a plugin, turn that off in /plugin instead.` } : { settings }
    }
    case 'plugin':
      return { settings: { enabledPlugins: { [plugins.get(name) ?? name]: false } }, note: 'All of the plugin goes.' }
    case 'memory': {
      if (scope === 'Managed') return MANAGED
      const settings = scope === 'AutoMem' ? { autoMemoryEnabled: false } : { claudeMdExcludes: [patternFor(name)] }
      return { settings, note: 'Or shorten the file.' }
    }
  }
}

const valueAt = (whole: unknown, key: string): unknown =>
  Object.hasOwn(Object(whole), key) ? (whole as Record<string, unknown>)[key] : undefined

function contains(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part)) return Array.isArray(whole) && part.every((one) => whole.some((own) => contains(own, one)))
  if (typeof part !== 'object' || part === null) return whole === part
  return Object.entries(part).every(([key, value]) => contains(valueAt(whole, key), value))
}

/** Whether `whole` has another value where `part` has one. Lists do not clash, since Claude Code joins them. */
function contradicts(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part) || whole === undefined) return false
  if (typeof part !== 'object' || part === null) return whole !== part
  return Object.entries(part).some(([key, value]) => contradicts(valueAt(whole, key), value))
}

function isOverruled(settings: object, { isManaged, settings: policy }: SettingsFile): boolean {
  const isRuleIgnored = 'permissions' in settings && contains(policy, { allowManagedPermissionRulesOnly: true })
  return isManaged && (isRuleIgnored || contradicts(policy, settings))
}

const changedAt = ({ path }: SettingsFile): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity

/** `isMade` is whether the settings have removed it already. */
export function removalOf(item: Item, plugins: Plugins, files: readonly SettingsFile[]): Removal & { isMade: boolean } {
  const removal = ownRemovalOf(item, plugins)
  const { settings } = removal
  if (!settings) return { ...removal, isMade: false }
  const isAdmins = files.some((file) => isOverruled(settings, file))
  const deciding = files.filter(({ isManaged }) => isManaged || !isAdmins)
  const ways = item.kind === 'skill' ? [settings, overriding(item.name, 'off')] : [settings]
  const removing = deciding.filter((file) => ways.some((way) => contains(file.settings, way)))
  // A project's settings are not read, but a conversation that began after the change shows that they beat it.
  if (removing.some((file) => changedAt(file) < item.latest.at)) return { ...OVERRULED, isMade: false }
  return { ...(isAdmins ? MANAGED : removal), isMade: removing.length > 0 }
}

/**
 * Claude Code gives the list of skills a budget, and drops descriptions to meet it. Removing a skill from a full list
 * brings another's description back, and so saves little.
 */
export function isListFull({ bareSkills = [] }: Item, files: readonly SettingsFile[]): boolean {
  return bareSkills.some((name) => !files.some(({ settings }) => contains(settings, overriding(name, 'name-only'))))
}
