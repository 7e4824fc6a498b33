// What each setting would have saved, from the what-ifs that the mod sends with each request.
import { CHANGE, saving } from '../../stack/savings.ts'
import { AutoMap } from '../auto-map.ts'
import { distinct } from '../history/piece.ts'
import type { Label, Line, Reader } from './reader.ts'
import { inOrder, isMetered } from './spend.ts'

/** Below zero, the change would have cost more. */
export type Saving = {
  /** Undefined for everybody together. */
  team: string | undefined
  setting: string
  value: string
  /** For `routes`, the subagent type that would go to the other model. */
  agentType: string | undefined
  usd: number
  /** At the dear end of an estimate. */
  leastUsd: number
  /** The part of `usd` that is outside subscriptions. */
  billedUsd: number
}

export type Savings = { everybody: Saving[]; byTeam: Saving[] }

const BY = [...CHANGE, 'agent_type', 'team', 'billing'] as Label[]

export const isRoute = ({ setting }: Pick<Saving, 'setting'>): boolean => setting === 'routes'

/** The greatest first. */
function sum(saved: readonly Line[], margins: readonly Line[], isByTeam: boolean): Saving[] {
  const savings = new AutoMap((key: string): Saving => ({ ...JSON.parse(key), usd: 0, leastUsd: 0, billedUsd: 0 }))
  const savingOf = ({ labels: { team, setting, setting_value: value, agent_type } }: Line): Saving => {
    const agentType = isRoute({ setting }) ? agent_type : undefined
    return savings.of(JSON.stringify({ team: isByTeam ? team : undefined, setting, value, agentType }))
  }
  for (const line of saved) {
    const one = savingOf(line)
    one.usd += line.total
    one.leastUsd += line.total
    if (isMetered(line)) one.billedUsd += line.total
  }
  for (const line of margins) savingOf(line).leastUsd -= line.total
  return [...savings].sort(([keyA, a], [keyB, b]) => b.usd - a.usd || inOrder(keyA, keyB)).map(([, one]) => one)
}

/** The dashboard's `leastSaving` and `bestSaving` read the change again for each figure. This reads it once. */
export async function readSavings(reader: Reader): Promise<Savings> {
  const [saved, margins] = await Promise.all([
    reader.lines({ by: BY, query: (total, by) => saving(total, by) }),
    reader.lines({ by: BY, query: (total, by) => total('whatIfMargin', by) }),
  ])
  return { everybody: sum(saved, margins, false), byTeam: sum(saved, margins, true) }
}

/** Each team's greatest saving at the dear end, as on the dashboard. A cheaper model is no such setting. */
export function bestByTeam({ byTeam }: Savings): Saving[] {
  const sure = byTeam.filter((one) => !isRoute(one) && one.leastUsd > 0)
  sure.sort((a, b) => b.leastUsd - a.leastUsd)
  return distinct(sure, ({ team = '' }) => team)
}
