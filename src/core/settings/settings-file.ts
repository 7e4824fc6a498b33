// turnmeter's options as they stand in Claude Code's settings files.
import { printable } from '../format/text.ts'
import { type Complain, cleanText, METER_OPTIONS, type OptionInfo, type Options } from './options.ts'

export type SettingsContent = {
  pluginConfigs?: Record<string, { options?: Options } | undefined>
  modelPricing?: unknown
  env?: Record<string, string>
  prependPlugins?: unknown
  enabledPlugins?: Record<string, unknown>
  extraKnownMarketplaces?: Record<string, unknown>
  otelHeadersHelper?: unknown
  managedSourcesBehavior?: unknown
}

export function isTurnmeter(pluginId: string): boolean {
  return /^turnmeter(@[\w.-]+)?$/.test(pluginId)
}

/** A later file beats an earlier one. */
export function writtenOptions(files: readonly SettingsContent[]): Options {
  const configs = files.flatMap(({ pluginConfigs }) => Object.entries(pluginConfigs ?? {}))
  return Object.assign({}, ...configs.filter(([id]) => isTurnmeter(id)).map(([, config]) => config?.options))
}

/** The choices that were meant, such as `email` for "Email". Claude Code reads those as the default, and says nothing. */
export function meantChoices(written: Options, complain: Complain): Options {
  const meant: Record<string, string> = {}
  for (const [name, { options, default: usual }] of Object.entries<OptionInfo>(METER_OPTIONS)) {
    const choice = cleanText(written[name])?.toLowerCase()
    if (!options || !choice || options.includes(written[name] as string)) continue
    if (options.includes(choice)) meant[name] = choice
    else
      complain(
        printable(`The ${name} option is "${choice}", so it reads as ${usual}. Use one of ${options.join(', ')}.`),
      )
  }
  return meant
}
