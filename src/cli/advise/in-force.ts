// Which of Claude Code's settings are in force, and which the person cannot change.
import { cleanText, isOn } from '../../core/settings/options.ts'
import { type SettingsFile, variablesIn } from '../claude-settings.ts'

/** Each setting's variable, which beats it. */
export const VARIABLES = {
  promptCacheTtl: 'CLAUDE_CODE_PROMPT_CACHE_TTL',
  subagentPromptCacheTtl: 'CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL',
  autoCompactWindow: 'CLAUDE_CODE_AUTO_COMPACT_WINDOW',
} as const

export type Setting = keyof typeof VARIABLES

export type InForce = {
  /** As text. Absent where Claude Code chooses. */
  value: string | undefined
  /** Whether managed settings decide it. */
  isManaged: boolean
  /** Why the setting would have no effect, to follow "while". */
  obstacle: string | undefined
}

export function inForce(files: readonly SettingsFile[], setting: Setting): InForce {
  const variables = variablesIn(files)
  const own = VARIABLES[setting]
  const switches =
    setting === 'autoCompactWindow' ? ['DISABLE_AUTO_COMPACT', 'DISABLE_COMPACT'] : ['FORCE_PROMPT_CACHING_5M']
  const forced = switches.find((name) => isOn(variables[name]?.toString()))
  const variable = cleanText(variables[own]?.toString())
  const last = (key: string): SettingsFile | undefined => files.findLast(({ settings }) => key in settings)
  const settingOf = (key: string): unknown => (last(key)?.settings as Record<string, unknown> | undefined)?.[key]
  const isOff = setting === 'autoCompactWindow' && settingOf('autoCompactEnabled') === false
  const isManagedVariable = files.some(
    ({ isManaged, settings: { env = {} } }) => isManaged && (own in env || (forced ?? own) in env),
  )
  const value = forced === 'FORCE_PROMPT_CACHING_5M' ? '5m' : (variable ?? settingOf(setting)?.toString())
  const byModel = Object.values({
    ...(settingOf('modelSettings') as Record<string, Record<string, unknown> | null>),
  }).some((own) => own?.[setting] !== undefined)
  const overruling = [
    forced,
    variable && own,
    isOff && '"autoCompactEnabled": false',
    byModel && `${setting} in modelSettings`,
  ].find((name): name is string => Boolean(name))
  return {
    value: isOff || forced?.startsWith('DISABLE') ? undefined : value,
    isManaged:
      isManagedVariable ||
      last(setting)?.isManaged === true ||
      (isOff && last('autoCompactEnabled')?.isManaged === true),
    obstacle: overruling && `${overruling} is set`,
  }
}
