import { nameTool } from '../../../core/tool-call.ts'
import { EVERYTHING } from '../../history/filter.ts'
import type { History } from '../../history/history.ts'
import { dayOf } from '../../report/calendar.ts'
import { fullSkillNames } from '../../report/skills.ts'
import { asInToolNames } from './entries.ts'
import type { Item } from './items.ts'

export function firstDayOf(history: History): string | undefined {
  const first = history.sums(EVERYTHING).reduce((least, { lastAt }) => Math.min(least, lastAt), Infinity)
  return Number.isFinite(first) ? dayOf(first) : undefined
}

/** Answers the day of an item's last call, at any time and in any project, since a setting removes it from all. */
export function lastUses(history: History, items: readonly Item[]): (item: Item) => string | undefined {
  const listed = items.flatMap(({ kind, name }) => (kind === 'skill' ? [name] : []))
  const fullNames = fullSkillNames(new Set([...history.skills(), ...listed]))
  const days = new Map<string, string>()
  for (const { kind, target, day } of history.callSums(EVERYTHING)) {
    // An MCP server's prompt is called as a slash command that is named like a tool.
    const prompt = nameTool(target, undefined)
    const keys =
      kind === 'skill' || kind === 'command'
        ? [`skill ${target}`, `skill ${fullNames.of(target)}`, `${prompt.kind} ${prompt.target}`]
        : [`${kind === 'subagent' ? 'agent' : kind} ${target}`]
    for (const key of keys) if (day > (days.get(key) ?? '')) days.set(key, day)
  }
  return ({ kind, name }) => {
    if (kind !== 'plugin') return days.get(`${kind} ${name}`)
    // Turning a plugin off takes its agents and servers too, so their use counts.
    const prefixes = [`skill ${name}:`, `agent ${name}:`, `mcp ${asInToolNames(`plugin:${name}:`)}`]
    const own = [...days].flatMap(([key, day]) => (prefixes.some((prefix) => key.startsWith(prefix)) ? [day] : []))
    return own.sort().at(-1)
  }
}
