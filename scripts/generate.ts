// Writes every generated file. With --check it writes nothing, and fails if one is out of date.
// Each module in generate/ exports a Generator; other arguments pick some of them by name.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ROOT } from './paths.ts'

/** Answers each file's content by its path from the repository's root. */
export type Generator = () => Promise<Record<string, string>> | Record<string, string>

const isCheck = process.argv.includes('--check')
const names = process.argv.slice(2).filter((word) => word !== '--check')

/** With no `content`, the file should not be there. */
function update(name: string, content: string | undefined): void {
  const path = join(ROOT, name)
  if (existsSync(path) && readFileSync(path, 'utf8') === content) return
  if (isCheck) {
    console.error(`${name} is out of date: run "npm run generate".`)
    process.exitCode = 1
    return
  }
  mkdirSync(dirname(path), { recursive: true })
  if (content === undefined) rmSync(path)
  else writeFileSync(path, content)
  console.log(`${content === undefined ? 'removed' : 'wrote'} ${name}`)
}

/** A bundle owns its folder in dist/, so any other file there was left by source that has moved or gone. */
function leftovers(files: string[]): string[] {
  const folders = new Set(files.flatMap((name) => /^dist\/[^/]+/.exec(name)?.[0] ?? []))
  return [...folders]
    .filter((folder) => existsSync(join(ROOT, folder)))
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
    )
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => !files.includes(name) && statSync(join(ROOT, name)).isFile())
}

// Bundles go last, as they take in generated sources.
const modules = readdirSync(join(ROOT, 'scripts/generate'))
  .filter((file) => names.length === 0 || names.some((name) => file.includes(name)))
  .sort((a, b) => Number(a.includes('bundle')) - Number(b.includes('bundle')))

for (const file of modules) {
  const { generate }: { generate: Generator } = await import(`./generate/${file}`)
  const files = await generate()
  for (const [name, content] of Object.entries(files)) update(name, content)
  for (const name of leftovers(Object.keys(files))) update(name, undefined)
}
