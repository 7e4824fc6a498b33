// Writes advice into the person's own settings, and takes it back.
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { printable } from '../../core/format/text.ts'
import { hash } from '../../core/hash.ts'
import { cleanText } from '../../core/settings/options.ts'
import { isTurnmeter } from '../../core/settings/settings-file.ts'
import type { SettingsFile } from '../claude-settings.ts'
import { isConfirmed } from '../confirm.ts'
import { Refusal } from '../errors.ts'
import { configFolder, historyFolder } from '../folders.ts'
import { saveFile } from '../save-file.ts'
import type { Change } from './change.ts'
import { type Keys, SettingsEditor } from './settings-editor.ts'

const RECORD_VERSION = 1

/** `before` is absent where the key was. The first `kept` keys were there already. */
type Edit = { keys: Keys; before?: unknown; after: unknown; kept: number }

/** The edits of each `--apply` that has not been undone, the latest last. */
type Applied = { version: number; applied: Edit[][] }

const settingsPath = (): string => join(configFolder(), 'settings.json')
const recordPath = (): string => join(dirname(historyFolder()), `applied-${hash(settingsPath()).toString(36)}.json`)
const shown = (value: unknown): string => JSON.stringify(value) ?? 'not set'
const say = (line: string): unknown => process.stdout.write(`${printable(line)}\n`)

function readRecord(): Edit[][] {
  if (!existsSync(recordPath())) return []
  try {
    const { version, applied }: Applied = JSON.parse(readFileSync(recordPath(), 'utf8'))
    if (version === RECORD_VERSION && Array.isArray(applied)) return applied
  } catch {
    // It is named below.
  }
  throw new Refusal(`${recordPath()}, the record of earlier changes, is damaged or a newer turnmeter's. Move it away.`)
}

function saveRecord(applied: Edit[][]): void {
  if (applied.length === 0) rmSync(recordPath(), { force: true })
  else saveFile(recordPath(), [Buffer.from(JSON.stringify({ version: RECORD_VERSION, applied } satisfies Applied))])
}

/** The mod's id in the settings, by where it was installed from. */
function pluginIdIn(files: readonly SettingsFile[]): string | undefined {
  return files
    .flatMap(({ settings }) => Object.keys({ ...settings.enabledPlugins, ...settings.pluginConfigs }))
    .findLast(isTurnmeter)
}

function editsFor(advice: readonly Change[], editor: SettingsEditor, pluginId: string | undefined): Edit[] {
  const editOf = (keys: Keys, after: unknown): Edit => {
    const kept = keys.filter((_, index) => editor.get(keys.slice(0, index + 1)) !== undefined).length
    return { keys, before: editor.get(keys), after, kept }
  }
  const edits = advice.flatMap(({ setting, value }) => (setting === 'routes' ? [] : [editOf([setting], value)]))
  const routes = advice.flatMap(({ setting, value }) => (setting === 'routes' ? [value] : []))
  if (routes.length === 0 || pluginId === undefined) return edits
  const keys = ['pluginConfigs', pluginId, 'options', 'routes']
  return [...edits, editOf(keys, [cleanText(editor.get(keys)) ?? [], routes].flat().join(', '))]
}

async function confirm(edits: readonly Edit[], isUndo: boolean, yes: boolean): Promise<void> {
  say(`In ${settingsPath()}:`)
  for (const { keys, before, after } of edits) {
    const [from, to] = isUndo ? [after, before] : [before, after]
    say(`  ${keys.join('.')}: ${shown(from)} -> ${shown(to)}`)
  }
  if (!yes && !(await isConfirmed('Make this change?'))) throw new Refusal('Nothing was changed.')
}

export async function apply(advice: readonly Change[], files: readonly SettingsFile[], yes: boolean): Promise<void> {
  const [editor, earlier, pluginId] = [new SettingsEditor(settingsPath()), readRecord(), pluginIdIn(files)]
  const possible = advice.filter((change) => {
    const { setting, byHand, alongside } = change
    const { obstacle = setting === 'routes' && !pluginId && 'the mod is not installed' } = change
    if (obstacle) say(`${setting} is left out. It has no effect while ${obstacle}.`)
    if (byHand) say(`This is for you to do, as settings.json has no key for ${byHand.whom}. ${byHand.how}`)
    if (alongside?.byHand && !obstacle)
      say(
        `${setting} also reaches ${alongside.byHand.whom}, where it costs more than it saves. ${alongside.byHand.how}`,
      )
    return !obstacle && !byHand
  })
  const edits = editsFor(possible, editor, pluginId)
  if (edits.length === 0) return void say('There is nothing to apply.')
  for (const { keys, after } of edits) editor.set(keys, after)
  await confirm(edits, false, yes)
  // The record comes first, so that no change is ever without one.
  saveRecord([...earlier, edits])
  try {
    editor.save()
  } catch (error) {
    saveRecord(earlier)
    throw error
  }
  say('Done. New sessions use it, and "turnmeter advise --undo" takes it back.')
}

export async function undo(yes: boolean): Promise<void> {
  const applied = readRecord()
  const last = applied.pop()
  if (!last) throw new Refusal('There is nothing to undo: no change of "advise --apply" is on record.')
  const editor = new SettingsEditor(settingsPath())
  const edits = last.filter(({ keys, after }) => {
    if (editor.get(keys) !== after) say(`${keys.join('.')} has been changed since, and is left as it is.`)
    return editor.get(keys) === after
  })
  for (const { keys, before, kept } of edits.toReversed()) {
    editor.set(keys, before)
    // The objects that were made to hold it go too, unless something else has moved in.
    for (let depth = keys.length - 1; depth > kept && shown(editor.get(keys.slice(0, depth))) === '{}'; depth--) {
      editor.set(keys.slice(0, depth), undefined)
    }
  }
  if (edits.length > 0) {
    await confirm(edits, true, yes)
    editor.save()
    say('Undone.')
  }
  saveRecord(applied)
}
