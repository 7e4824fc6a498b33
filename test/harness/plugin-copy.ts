import { appendFileSync, cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../scripts/paths.ts'

/** Copies the mod into `folder`, where a test can change it to set off a hot reload. Answers the copy's path. */
export function copyPlugin(folder, from = ROOT) {
  const copy = join(folder, 'turnmeter')
  for (const part of ['.claude-plugin/plugin.json', 'hooks', 'dist/mod', 'types']) {
    cpSync(join(from, part), join(copy, part), { recursive: true })
  }
  return copy
}

/** Such a copy on a `machine`: `run` starts a session with it, `touch` changes it, and `reloads` counts those so far. */
export function reloadablePlugin(dev, from) {
  const copy = copyPlugin(dev.root, from)
  const log = join(dev.root, 'debug.log')
  return {
    run: { plugins: [copy], args: ['--debug-file', log] },
    touch: () => appendFileSync(join(copy, 'hooks/register.ts'), '\n// changed\n'),
    reloads: () =>
      readFileSync(log, 'utf8').match(/module turnmeter@inline (re)?loaded|turnmeter@inline reloaded/g).length - 1,
  }
}
