import { type DashboardBuilder, TextBoxVariableBuilder } from '@grafana/grafana-foundation-sdk/dashboard'
import type { MetricKey } from '../../core/catalogue.ts'
import { framed } from './frame.ts'
import { lines, type Panel } from './panels.ts'
import { BAR, quantile, RANGE, subagentTotal, total } from './queries.ts'
import { costs, tokens } from './spend.ts'
import { table } from './table.ts'

const RUN = ['agent_id', 'agent_type', 'user']

function oneSubagent(): Panel {
  const sum: typeof total = (key, by = [], ...matchers) => subagentTotal(key, by, 'agent_id="$agent_id"', ...matchers)
  return table(
    {
      title: 'One subagent',
      description: 'Click an id in "Costliest subagent runs", or type it into Agent id.',
      span: 24,
    },
    ['model'],
    ...costs(sum, ['model']),
    { name: 'Requests', expr: sum('requests', ['model']), unit: 'count' },
    ...tokens(sum, ['model']),
    { name: 'Rebuilds', expr: sum('rebuilds', ['model']), unit: 'count' },
    { name: 'Server tool calls', expr: sum('serverToolCalls', ['model']), unit: 'count' },
  ).height(5)
}

function tools(title: string, kind: string): Panel {
  const by = ['target']
  const isKind = `kind="${kind}"`
  const description =
    'Result size is the characters that results put into the context. Not filtered by model or agent type.'
  return table(
    { title, description, span: 12 },
    by,
    { name: 'Calls', expr: total('toolCalls', by, isKind), unit: 'count' },
    { name: 'Failed or denied', expr: total('toolCalls', by, isKind, 'outcome!="ok"'), unit: 'count' },
    { name: 'Result size', expr: total('toolResultSize', by, isKind), unit: 'count' },
  )
}

function latency(title: string, key: MetricKey): Panel {
  return lines(
    {
      title,
      description: 'The 95th percentile by model, estimated from buckets. Not filtered by agent type.',
      span: 12,
    },
    { name: 'p95', expr: quantile(0.95, key, BAR, 'model'), unit: 'seconds', legend: 'model' },
  )
}

export function agents(): DashboardBuilder {
  return framed('agents', 'Agents and tools', 'Subagents, skills, MCP servers, server tools and latency.', [
    table(
      { title: 'By agent type', description: '"main" is the conversation itself.', span: 12 },
      ['agent_type'],
      ...costs(total, ['agent_type']),
      { name: 'Requests', expr: total('requests', ['agent_type']), unit: 'count' },
    ),
    table(
      {
        title: 'Costliest subagent runs',
        description: 'The top 50, all kinds of cost together. Needs the agentIds option.',
        span: 12,
      },
      RUN,
      { name: 'Cost', expr: `topk(50, ${subagentTotal('cost', RUN)})`, unit: 'usd' },
    ),
    oneSubagent(),
    tools('Skills', 'skill'),
    tools('MCP servers', 'mcp'),
    tools('Built-in tools', 'builtin'),
    table(
      {
        title: 'Server tools',
        description: 'Tools that the API ran. Durations are not filtered by model or agent type.',
        span: 12,
      },
      ['tool'],
      { name: 'Calls', expr: total('serverToolCalls', ['tool']), unit: 'count' },
      { name: 'Median duration', expr: quantile(0.5, 'serverToolDuration', RANGE, 'tool'), unit: 'seconds' },
    ),
    latency('Time to first chunk', 'firstChunk'),
    latency('Request duration', 'requestDuration'),
  ]).withVariable(new TextBoxVariableBuilder('agent_id').label('Agent id').defaultValue(''))
}
