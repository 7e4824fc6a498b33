import type { SettingsContent } from '../../core/settings/settings-file.ts'
import type { Host } from '../host.ts'

/** The settings that the person or their organization wrote, never a repository. A later one beats an earlier one. */
export type OwnSettings = SettingsContent[]

export function ownSettings(host: Host): Promise<OwnSettings> {
  return Promise.all((['user', 'flag', 'policy'] as const).map((source) => host.settings(source).catch(() => ({}))))
}
