// Starts Claude Code in a terminal once, which makes it write .claude-plugin/types.
import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../scripts/paths.ts'
import { machine } from './claude.ts'
import { eventually } from './eventually.ts'
import { scoped } from './scoped.ts'
import { openTerminal } from './terminal.ts'

const types = join(ROOT, '.claude-plugin/types')
rmSync(types, { recursive: true, force: true })

await scoped(async (t) => {
  const terminal = await openTerminal(await machine(t))
  await eventually(() => assert.ok(existsSync(join(types, 'claude-code-tools/index.d.ts'))))
  await terminal.quit()
})
