import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'yaml'
import { RULES } from '../../src/stack/alerts/rules.ts'
import { agents } from '../../src/stack/dashboards/agents.ts'
import { budgets } from '../../src/stack/dashboards/budgets.ts'
import { fleet } from '../../src/stack/dashboards/fleet.ts'
import { rebuilds } from '../../src/stack/dashboards/rebuilds.ts'
import { runbooks } from '../../src/stack/dashboards/runbooks.ts'
import { savings } from '../../src/stack/dashboards/savings.ts'
import { spend } from '../../src/stack/dashboards/spend.ts'
import { PROCESSORS } from '../../src/stack/processors.ts'
import { GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'
import { ROOT } from '../paths.ts'

function yaml(value: object): string {
  return `# ${GENERATED}\n${stringify(value, { lineWidth: 0, aliasDuplicateObjects: false })}`
}

export const generate: Generator = () => {
  const steps = readFileSync(join(ROOT, 'docs/runbooks.md'), 'utf8')
  const dashboards = [spend(), savings(), budgets(), rebuilds(), agents(), fleet(), runbooks(steps)]
    .map((builder) => builder.build())
    .map((dashboard) => [
      `deploy/grafana/generated/${dashboard.uid?.replace('turnmeter-', '')}.json`,
      `${JSON.stringify({ __comment: GENERATED, ...dashboard }, null, 2)}\n`,
    ])
  return {
    'deploy/collector/generated/processors.yaml': yaml({ processors: PROCESSORS }),
    'deploy/prometheus/generated/alerts.yaml': yaml(RULES),
    ...Object.fromEntries(dashboards),
  }
}
