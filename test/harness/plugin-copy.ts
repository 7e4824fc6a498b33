import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../scripts/paths.ts'

/** Copies the mod into `folder`, where a test can change it to set off a hot reload. Answers the copy's path. */
export function copyPlugin(folder) {
  const copy = join(folder, 'turnmeter')
  for (const part of ['.claude-plugin/plugin.json', 'hooks', 'dist/mod', 'types']) {
    cpSync(join(ROOT, part), join(copy, part), { recursive: true })
  }
  return copy
}
