import type { Variables } from '../../core/settings/options.ts'
import { type Environment, environmentIn } from '../../export/setup/environment.ts'
import type { Host } from '../host.ts'

/** On Vertex, `vertex` has the variables that choose its regions. */
export async function environmentOf(
  host: Host,
  foreignNames: Promise<string[]>,
): Promise<Environment & { vertex: Variables | undefined }> {
  const environment = environmentIn(...(await Promise.all([host.machineVariables(), foreignNames])), host.isInteractive)
  return { ...environment, vertex: environment.provider === 'vertex' ? await host.vertexVariables() : undefined }
}

/** With managed settings, Claude Code's own guard keeps its events from every mod that they do not seat. */
export function isWithheldBy(managed: Record<string, unknown> | undefined): boolean {
  const { prependPlugins, appendPlugins } = managed ?? {}
  const seated = [prependPlugins, appendPlugins].flat().map(String)
  const isGuarded = Array.isArray(prependPlugins) ? seated.includes('sec-default@builtin') : true
  return Object.keys(managed ?? {}).length > 0 && isGuarded && !seated.some((id) => id.startsWith('turnmeter@'))
}
