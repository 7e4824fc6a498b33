import { type Destination, destinationOf, shownUrl } from '../../core/settings/destination.ts'
import { type Complain, cleanText, type Variables } from '../../core/settings/options.ts'
import { routesOf } from '../../core/settings/routes.ts'
import { meantChoices } from '../../core/settings/settings-file.ts'
import { bookFrom, managedSetting, optionsIn, type SettingsFile } from '../claude-settings.ts'
import { optionFindings } from './check-policy.ts'
import { type Finding, ok } from './finding.ts'

/** A header's value is a secret, and so can a URL's query or login be. */
function shown(name: string, value: unknown): string {
  if (name === 'headers') return '(hidden)'
  if (name !== 'endpoint') return JSON.stringify(value)
  const url = cleanText(value) ?? ''
  return /^https?:/i.test(url) && URL.canParse(url) ? shownUrl(url) : '(not a URL)'
}

/** Lists what is in force, and checks it as the mod would. */
export function checkSettings(
  files: readonly SettingsFile[],
  variables: Variables,
  complain: Complain,
): { findings: Finding[]; destination: Destination | undefined } {
  const options = optionsIn(files)
  const findings = Object.entries(options)
    .filter(([, value]) => value !== '')
    .map(([name, value]) => {
      const from = files.findLast((file) => name in optionsIn([file]))
      return ok('Settings', `${name} = ${shown(name, value)} (${from?.isManaged ? 'managed' : 'user'})`)
    })
  if (managedSetting(files, 'modelPricing') !== undefined) findings.push(ok('Settings', 'modelPricing (managed)'))
  findings.push(...optionFindings(files))
  meantChoices(options, complain)
  routesOf(options.routes, bookFrom(files, complain), complain)
  const destination = destinationOf(options, variables, complain)
  if (destination && !cleanText(options.endpoint)) {
    findings.push(ok('Settings', `${destination.urlSetting} gives the destination.`))
  }
  return { findings: findings.length > 0 ? findings : [ok('Settings', 'All are at their defaults.')], destination }
}
