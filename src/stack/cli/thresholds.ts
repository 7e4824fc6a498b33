/** deploy/thresholds.yaml: an admin's own thresholds and budgets, laid over those that the release ships. */
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import { messageOf } from '../../core/format/text.ts'
import { TEAM_ONLY_DEFAULTS, TEAM_ONLY_THRESHOLDS, TEAM_SPENDING_FAST } from './team-only.ts'

type Rule = { record?: string; expr: string; labels?: Record<string, string> }

const PREFIX = 'turnmeter:threshold:'
const BY_TEAM = 'team_usd_month'
/** These have no default. */
const BUDGETS = [BY_TEAM, 'organization_usd_month']

/** Budgets were for a rolling 30 days in release 0.1.0. Their old names now mean the calendar month. */
const currentName = (name: string): string => name.replace(/\b(team|organization)_usd_30d$/, '$1_usd_month')

function fault(text: string): never {
  throw new Error(`In deploy/thresholds.yaml, ${text}.`)
}

function rule(name: string, value: unknown, team?: string): Rule[] {
  if (/^(off|false|)$/i.test(String(value))) return []
  // "10,000" is ten thousand, but "1,5" may be one and a half.
  const digits = typeof value === 'string' && /^\$?((\d{1,3}(,\d{3})+|\d+)(\.\d+)?|\.\d+)$/.test(value)
  if (!digits) fault(`${team ?? name} must be a number such as 500 or 0.1, or off`)
  const labels = team === undefined ? {} : { labels: { team } }
  return [{ record: PREFIX + currentName(name), expr: `vector(${Number(value.replace(/[$,]/g, ''))})`, ...labels }]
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

function shippedFile(deploy: string): { groups: [{ rules: Rule[] }] } {
  const text = readFileSync(join(deploy, 'prometheus/thresholds.yaml'), 'utf8')
  // Release 0.1.0 had admins edit this file, so an upgrade can leave git's conflict marks in it.
  if (/^<{7} /m.test(text)) {
    throw new Error(
      'deploy/prometheus/thresholds.yaml has a merge conflict. Move your own numbers to deploy/thresholds.yaml, and run ' +
        '"git checkout HEAD deploy/prometheus/thresholds.yaml".',
    )
  }
  return parse(text)
}

const namesIn = (rules: Rule[]): string[] => rules.flatMap(({ record }) => record?.replace(PREFIX, '') ?? [])

/** The rule file that Prometheus loads. */
export function thresholdRules(deploy: string, isTeamOnly = false): string {
  const file = shippedFile(deploy)
  const [group] = file.groups
  for (const one of group.rules) if (one.record) one.record = currentName(one.record)
  const names = new Set([...namesIn(group.rules), ...BUDGETS, ...Object.keys(TEAM_ONLY_DEFAULTS)])
  // Of two values for one name, the later holds.
  const given = isTeamOnly
    ? [...Object.entries(TEAM_ONLY_DEFAULTS), ...ownThresholds(deploy), ...Object.entries(TEAM_ONLY_THRESHOLDS)]
    : ownThresholds(deploy)
  for (const [written, value] of given) {
    const name = currentName(written)
    if (!names.has(name)) fault(`${written} is no threshold. They are ${[...names].join(', ')}`)
    if (name !== written && given.some(([other]) => other === name))
      fault(`${written} is the old name of ${name}. Keep only ${name}`)
    if (name === BY_TEAM && value && (typeof value !== 'object' || Array.isArray(value))) {
      fault(`${written} must have a line for each team beneath it, indented, as platform: 10000`)
    }
    const own =
      name === BY_TEAM
        ? Object.entries(value ?? {}).flatMap(([team, usd]) => rule(written, usd, team))
        : rule(written, value)
    group.rules = [...group.rules.filter(({ record }) => record !== PREFIX + name), ...own]
  }
  return stringify(
    isTeamOnly ? { groups: [group, { name: 'turnmeter-team-only', rules: [TEAM_SPENDING_FAST] }] } : file,
  )
}

/** What to tell an admin whose budgets still have their old names. */
export function renameNotices(deploy: string): string[] {
  const written = {
    'deploy/prometheus/thresholds.yaml': namesIn(shippedFile(deploy).groups[0].rules),
    'deploy/thresholds.yaml': ownThresholds(deploy).map(([name]) => name),
  }
  return Object.entries(written).flatMap(([path, names]) =>
    [...new Set(names)]
      .filter((name) => name !== currentName(name))
      .map(
        (name) =>
          `${name} in ${path} now holds for each calendar month (UTC), not the last 30 days. Rename it to ${currentName(name)}.`,
      ),
  )
}
