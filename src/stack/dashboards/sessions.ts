import { SESSION_ID } from '../promql.ts'
import type { Panel } from './panels.ts'
import { total } from './queries.ts'
import { table } from './table.ts'

export function costliestSessions(): Panel {
  const top = `topk(50, ${total('sessionCost', ['session_id', 'user', 'repository'])})`
  const by = ['user', 'repository', 'command']
  return table(
    {
      title: 'Costliest sessions',
      description:
        'Drag across a spike above to see its sessions, and send the command to their owner. The top 50, all kinds of cost together. Needs the sessionIds option. Not filtered by model or agent type.',
      span: 24,
    },
    by,
    {
      name: 'Cost',
      expr: `sum by (${by.join(', ')}) (label_replace(${top}, "command", "turnmeter session $1", "session_id", "(${SESSION_ID})"))`,
      unit: 'usd',
    },
  )
}
