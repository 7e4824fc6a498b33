import { execSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, posix } from 'node:path'
import { bundle, GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'
import { leaveOutUncalled } from '../leave-out.ts'
import { ROOT } from '../paths.ts'

/** `claude plugin validate` type-checks hooks/ without node_modules, so the bundle's types cannot be the source itself. */
function declarations(): Record<string, string> {
  const folder = mkdtempSync(join(tmpdir(), 'turnmeter-types-'))
  const flags = '--ignoreConfig --noCheck --declaration --emitDeclarationOnly --removeComments --strict --rootDir .'
  execSync(`tsc src/mod/main.ts ${flags} --outDir "${folder}"`, { cwd: ROOT, stdio: 'inherit' })
  const files: Record<string, string> = {}
  const reached = new Set(['mod/main.d.ts'])
  for (const name of reached) {
    const text = readFileSync(join(folder, 'src', name), 'utf8').replaceAll('\r', '')
    files[`dist/mod/types/${name}`] = `// ${GENERATED}\n${text}`
    for (const [, path] of text.matchAll(/['"](\.[^'"]+)\.ts['"]/g)) reached.add(posix.join(name, '..', `${path}.d.ts`))
  }
  rmSync(folder, { recursive: true })
  return { ...files, 'dist/mod/turnmeter.d.ts': `// ${GENERATED}\nexport * from './types/mod/main.ts'\n` }
}

/** The host resolves only relative imports, so the mod ships as one file with its libraries inside. */
export const generate: Generator = async () => ({
  ...(await bundle('dist/mod', {
    entryPoints: { turnmeter: 'src/mod/main.ts' },
    platform: 'browser',
    target: 'es2023',
    plugins: [leaveOutUncalled],
  })),
  ...declarations(),
})
