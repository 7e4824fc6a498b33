import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../scripts/paths.ts'

const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => join('docs', name)),
]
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

test('prose is at most 120 columns wide, and all code is in fences that name its language', () => {
  const faults = pages.flatMap((page) => {
    const text = readFileSync(page, 'utf8')
    const prose = text.replace(/^ *```\w+\n.*?^ *```$/gms, '')
    const isFaulty = (line) => line.length > 120 && !/^(\||!\[|<!--)/.test(line)
    return [...prose.split('\n').filter(isFaulty), ...(prose.match(/```.*|\n\n {4}.*/g) ?? [])]
  })
  assert.deepEqual(faults, [])
})

test('every source file and folder that a page names exists', () => {
  const named = pages.flatMap(
    (page) => readFileSync(page, 'utf8').match(/(?<=`)(src|hooks|scripts|test)\/[\w./-]+(?=`)/g) ?? [],
  )
  assert.ok(named.length > 30)
  assert.deepEqual(
    named.filter((path) => !existsSync(join(ROOT, path))),
    [],
  )
})
