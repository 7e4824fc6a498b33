import { OLDEST_CLAUDE_CODE } from '../../core/settings/oldest-host.ts'
import { readManagedFiles, type SettingsFile } from '../claude-settings.ts'
import { guardFindings, seatedId, shadowFindings } from './check-policy.ts'
import { claudeVersion, installedPlugin, tryLoading } from './claude.ts'
import { type Finding, note, ok, problem } from './finding.ts'

/** `id` is the plugin's, if it is installed. */
export type ModCheck = { findings: Finding[]; id?: string | undefined; isLoaded: boolean }

function versionFinding(version: string | undefined): Finding {
  if (!version) return problem('Claude Code', '"claude" does not run.', 'Install Claude Code, and put it on the PATH.')
  if (version.localeCompare(OLDEST_CLAUDE_CODE, 'en', { numeric: true }) >= 0) return ok('Claude Code', version)
  return problem('Claude Code', `${version}; the mod needs ${OLDEST_CLAUDE_CODE} or later.`, 'Run "claude update".')
}

function policyFindings(files: readonly SettingsFile[], tier: string | undefined): Finding[] {
  const onDisk = readManagedFiles(() => {})
  const findings = [...guardFindings(files), ...shadowFindings(files, onDisk)]
  if (seatedId(files) && tier === 'user') {
    const fix = 'Managed settings must also name it in enabledPlugins, and its marketplace in extraKnownMarketplaces.'
    findings.push(problem('Policy', 'The managed prependPlugins lists turnmeter, but it runs in the user tier.', fix))
  }
  return findings
}

export async function checkMod(files: readonly SettingsFile[]): Promise<ModCheck> {
  const version = await claudeVersion()
  if (!version) return { findings: [versionFinding(version), ...policyFindings(files, undefined)], isLoaded: false }
  // A first session is what installs a managed plugin, so the list comes second.
  const loading = await tryLoading()
  const plugin = await installedPlugin()
  const id = loading?.id ?? plugin?.id
  const name = [id, plugin?.version].filter(Boolean).join(' ')

  function modFinding(): Finding {
    if (loading?.tier !== undefined) return ok('Mod', `${name} is enabled, in the ${loading.tier} tier.`)
    if (loading) {
      const fix = 'Undo what it names, or ask your admin to list turnmeter in prependPlugins.'
      return problem('Mod', `${name} does not load: ${loading.reason}`, fix)
    }
    if (!plugin) {
      return problem(
        'Mod',
        'It is not installed.',
        'Run "claude plugin install turnmeter --marketplace PATH-TO-CLONE".',
      )
    }
    if (!plugin.enabled) return problem('Mod', `${name} is disabled.`, `Run "claude plugin enable ${id}".`)
    if (plugin.scope === 'project' || plugin.scope === 'local') {
      const fix = 'To meter every project, install it with --scope user.'
      return note('Mod', `${name} is enabled for this project only, in the user tier.`, fix)
    }
    return problem(
      'Mod',
      `${name} is enabled, but was not seen to load.`,
      'Run "claude update", then "claude --debug".',
    )
  }

  const findings = [versionFinding(version), modFinding(), ...policyFindings(files, loading?.tier)]
  return { findings, id, isLoaded: loading?.tier !== undefined }
}
