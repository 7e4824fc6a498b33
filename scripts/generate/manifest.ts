import { description, license, name, version } from '../../package.json'
import { ALL_OPTIONS } from '../../src/core/settings/all-options.ts'
import { OLDEST_CLAUDE_CODE } from '../../src/core/settings/oldest-host.ts'
import type { Generator } from '../generate.ts'

export const generate: Generator = () => {
  const manifest = {
    name,
    version,
    description,
    author: { name: 'The turnmeter authors' },
    license,
    engines: { 'claude-code': `>=${OLDEST_CLAUDE_CODE}` },
    types: './types/state.d.ts',
    userConfig: ALL_OPTIONS,
  }
  return { '.claude-plugin/plugin.json': `${JSON.stringify(manifest, null, 2)}\n` }
}
