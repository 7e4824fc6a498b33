// What is wrong with settings files, as far as that shows without loading them.
import { ALL_OPTIONS } from '../../core/settings/all-options.ts'
import { isTurnmeter } from '../../core/settings/settings-file.ts'
import { managedSetting, optionsIn, type SettingsFile } from '../claude-settings.ts'
import { type Finding, problem } from './finding.ts'

const GUARD = 'sec-default@builtin'
const HOW_TO_WRITE = {
  boolean: 'Write true or false, without quotes.',
  number: 'Write a number such as 50, without quotes or a dollar sign.',
  string: 'Write it as one text in double quotes.',
}

/** The id under which the managed `prependPlugins` lists turnmeter, if it does. */
export function seatedId(files: readonly SettingsFile[]): string | undefined {
  return [managedSetting(files, 'prependPlugins')].flat().map(String).find(isTurnmeter)
}

/** Claude Code loads no mod that has one option of the wrong type. */
export function optionFindings(files: readonly SettingsFile[]): Finding[] {
  return Object.entries(optionsIn(files)).flatMap(([name, value]) => {
    const type = Object.hasOwn(ALL_OPTIONS, name) ? ALL_OPTIONS[name]?.type : undefined
    if (!type)
      return [
        problem('Settings', `There is no option "${name}".`, `Use one of ${Object.keys(ALL_OPTIONS).join(', ')}.`),
      ]
    if (typeof value === type) return []
    const fix = HOW_TO_WRITE[type]
    return [problem('Settings', `The ${name} option is not a ${type}, so Claude Code will not load the mod.`, fix)]
  })
}

export function guardFindings(files: readonly SettingsFile[]): Finding[] {
  const listed = managedSetting(files, 'prependPlugins')
  if (!Array.isArray(listed) || listed.includes(GUARD)) return []
  const text = "The managed prependPlugins unseats Claude Code's own security guard."
  return [problem('Policy', text, `Put ${GUARD} first in the list.`)]
}

/** A rollout needs the mod seated, enabled and found, all under one id. */
export function rolloutFindings(file: SettingsFile): Finding[] {
  const { settings } = file
  const lacks = (what: string): Finding[] => [
    problem('Policy', `${what}.`, 'Take that key from deploy/managed-settings.json.'),
  ]
  const id = seatedId([file])
  if (!id) return lacks('prependPlugins does not list turnmeter')
  const marketplace = id.split('@')[1] ?? ''
  return [
    ...(settings.enabledPlugins?.[id] === true ? [] : lacks(`enabledPlugins does not set ${id} to true`)),
    ...(settings.extraKnownMarketplaces?.[marketplace] ? [] : lacks(`extraKnownMarketplaces has no "${marketplace}"`)),
    ...(settings.pluginConfigs?.[id]?.options?.endpoint ? [] : lacks(`pluginConfigs gives ${id} no endpoint`)),
  ]
}

/** Claude Code takes its first source of policy alone, so a rollout in a later one does nothing. */
export function shadowFindings(inForce: readonly SettingsFile[], onDisk: readonly SettingsFile[]): Finding[] {
  if (!seatedId(onDisk) || seatedId(inForce)) return []
  const text = "The managed settings file lists turnmeter, but the claude.ai console's policy is used in its place."
  return [problem('Policy', text, "Put turnmeter's keys in the console's policy: see docs/rollout.md.")]
}
