// Stand-ins for the `node` that a PATH leads to. Each function answers the folder that holds it.
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from '../../harness/claude.ts'

/** Runs the shell's `lines`, and then the real Node. */
export function nodeThat(folder, lines) {
  writeFiles(folder, { node: `#!/bin/sh\n${lines}\nexec '${process.execPath}' "$@"\n` })
  chmodSync(join(folder, 'node'), 0o755)
  return folder
}

export function nodeOfVersion(folder, version) {
  writeFiles(folder, { 'version.cjs': `Object.defineProperty(process.versions, 'node', { value: '${version}' })` })
  return nodeThat(folder, `set -- --require '${folder}/version.cjs' "$@"`)
}
