import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './paths.ts'

const SUITES = ['unit', 'host', 'system']

/** The *.spec.ts files to run. A word that names a suite replaces the `usual` ones, and any other narrows by path. */
export function selectTests(usual: string[], words: string[]): string[] {
  const named = SUITES.filter((suite) => words.includes(suite))
  const parts = words.filter((word) => !SUITES.includes(word))
  return (named.length > 0 ? named : usual)
    .flatMap((suite) =>
      readdirSync(join(ROOT, 'test', suite), { recursive: true, encoding: 'utf8' }).map((file) =>
        `test/${suite}/${file}`.replaceAll('\\', '/'),
      ),
    )
    .filter((file) => file.endsWith('.spec.ts') && (parts.length === 0 || parts.some((part) => file.includes(part))))
    .sort()
}
