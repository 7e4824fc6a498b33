/** deploy/thresholds.yaml: an admin's own thresholds and budgets, laid over those that the release ships. */
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import { messageOf } from '../../core/format/text.ts'

type Rule = { record?: string; expr: string; labels?: Record<string, string> }

const PREFIX = 'turnmeter:threshold:'
const BY_TEAM = 'team_usd_30d'
/** These have no default. */
const BUDGETS = [BY_TEAM, 'organization_usd_30d']

function fault(text: string): never {
  throw new Error(`In deploy/thresholds.yaml, ${text}.`)
}

function rule(name: string, value: unknown, team?: string): Rule[] {
  if (/^(off|false|)$/i.test(String(value))) return []
  // "10,000" is ten thousand, but "1,5" may be one and a half.
  const digits = typeof value === 'string' && /^\$?((\d{1,3}(,\d{3})+|\d+)(\.\d+)?|\.\d+)$/.test(value)
  if (!digits) fault(`${team ?? name} must be a number such as 500 or 0.1, or off`)
  const labels = team === undefined ? {} : { labels: { team } }
  return [{ record: PREFIX + name, expr: `vector(${Number(value.replace(/[$,]/g, ''))})`, ...labels }]
}

function ownThresholds(deploy: string): Array<[string, unknown]> {
  const path = join(deploy, 'thresholds.yaml')
  let own: unknown
  try {
    // Every value stays text, so that a team called 007 or "no" keeps its name.
    own = (existsSync(path) && parse(readFileSync(path, 'utf8'), { schema: 'failsafe' })) || {}
  } catch (error) {
    fault(messageOf(error).replace(/:\n.*/s, ''))
  }
  if (typeof own !== 'object' || Array.isArray(own))
    fault('each line must be a name and a number, as user_usd_24h: 300')
  const { version = '1', ...values } = own as Record<string, unknown>
  if (version !== '1') fault('version must be 1')
  return Object.entries(values)
}

/** The rule file that Prometheus loads. */
export function thresholdRules(deploy: string): string {
  const file = parse(readFileSync(join(deploy, 'prometheus/thresholds.yaml'), 'utf8'))
  const [group]: [{ rules: Rule[] }] = file.groups
  const names = new Set([...group.rules.flatMap(({ record }) => record?.replace(PREFIX, '') ?? []), ...BUDGETS])
  for (const [name, value] of ownThresholds(deploy)) {
    if (!names.has(name)) fault(`${name} is no threshold. They are ${[...names].join(', ')}`)
    if (name === BY_TEAM && value && (typeof value !== 'object' || Array.isArray(value))) {
      fault(`${BY_TEAM} must have a line for each team beneath it, indented, as platform: 10000`)
    }
    const own =
      name === BY_TEAM ? Object.entries(value ?? {}).flatMap(([team, usd]) => rule(name, usd, team)) : rule(name, value)
    group.rules = [...group.rules.filter(({ record }) => record !== PREFIX + name), ...own]
  }
  return stringify(file)
}
