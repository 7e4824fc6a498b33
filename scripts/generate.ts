// Writes every generated file. With --check it writes nothing, and fails if one is out of date.
// Each module in generate/ exports a Generator; other arguments pick some of them by name.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ROOT } from './paths.ts'

/** Answers each file's content by its path from the repository's root. */
export type Generator = () => Promise<Record<string, string>> | Record<string, string>

const isCheck = process.argv.includes('--check')
const names = process.argv.slice(2).filter((word) => word !== '--check')

// Bundles go last, as they take in generated sources.
const modules = readdirSync(join(ROOT, 'scripts/generate'))
  .filter((file) => names.length === 0 || names.some((name) => file.includes(name)))
  .sort((a, b) => Number(a.includes('bundle')) - Number(b.includes('bundle')))

for (const file of modules) {
  const { generate }: { generate: Generator } = await import(`./generate/${file}`)
  for (const [name, content] of Object.entries(await generate())) {
    const path = join(ROOT, name)
    if (existsSync(path) && readFileSync(path, 'utf8') === content) continue
    if (isCheck) {
      console.error(`${name} is out of date: run "npm run generate".`)
      process.exitCode = 1
    } else {
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, content)
      console.log(`wrote ${name}`)
    }
  }
}
