import { stringify } from 'yaml'
import { PROCESSORS } from '../../src/stack/processors.ts'
import { GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'

const yaml = (value: object): string =>
  `# ${GENERATED}\n${stringify(value, { lineWidth: 0, aliasDuplicateObjects: false })}`

export const generate: Generator = () => ({
  'deploy/collector/generated/processors.yaml': yaml({ processors: PROCESSORS }),
})
