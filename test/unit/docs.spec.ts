import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../scripts/paths.ts'

const pages = ['README.md', ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => join('docs', name))]
  .filter((name) => name.endsWith('.md'))
  .map((name) => join(ROOT, name))

const anchorsOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

test('every link between the pages leads to a file and a heading that exist', () => {
  const links = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([text, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page
      return { page, text, isBroken: !existsSync(target) || (anchor !== '' && !anchorsOf(target).includes(anchor)) }
    }),
  )
  assert.ok(links.length > 30)
  assert.deepEqual(
    links.filter((link) => link.isBroken),
    [],
  )
})
