import type { Cost } from '../../core/tally.ts'
import { AutoMap } from '../auto-map.ts'
import { type Item, noItems, ranked } from './item.ts'

/** A plugin's skill can be called without its plugin. The short name is kept only if it could mean several. */
export function fullSkillNames(names: ReadonlySet<string>): AutoMap<string, string> {
  return new AutoMap((name) => {
    const full = name.includes(':') ? [] : [...names].filter((other) => other.endsWith(`:${name}`))
    return full.length === 1 ? (full[0] as string) : name
  })
}

/** A cache that expired over lunch is rebuilt by whichever request comes next, which says nothing of its skill. */
export function costLessRebuilds({ spend, rebuilds }: Item): Cost {
  return { usd: Math.max(0, spend.usd - rebuilds.usd), priced: spend.priced, unpriced: spend.unpriced }
}

export function rankedSkills(skills: Iterable<Item>): Item[] {
  return ranked(skills, (skill) => costLessRebuilds(skill).usd)
}

/** Claude Code names a plugin's skill `plugin:skill`. */
export function pluginsOf(skills: Iterable<Item>): Item[] {
  const plugins = noItems()
  for (const skill of skills) {
    const name = /^([^:]+):/.exec(skill.name)?.[1]
    if (name === undefined) continue
    const plugin = plugins.of(name)
    plugin.add(skill)
    plugin.count(skill)
    plugin.isGuessed ||= skill.isGuessed
  }
  return rankedSkills(plugins.values())
}
