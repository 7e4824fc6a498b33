import assert from 'node:assert/strict'
import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { commandWith } from '../../harness/command.ts'
import { exploring, week } from '../../harness/weeks.ts'

const APPLY = ['advise', '--apply', '--yes']
const UNDO = ['advise', '--undo', '--yes']
const SETTINGS = { env: { TOKEN: 'a secret' }, permissions: { allow: ['Bash(ls:*)', 'Read'] }, é: 1.5 }

function withSettings(t, text, talks = week()) {
  const command = commandWith(t, ...talks, text === undefined ? {} : { 'settings.json': text })
  const path = join(command.config, 'settings.json')
  return { ...command, path, read: () => readFileSync(path, 'utf8') }
}

const SAVED = {
  'by Claude Code': `${JSON.stringify(SETTINGS, null, 2)}\n`,
  'with tabs and no final newline': JSON.stringify(SETTINGS, null, '\t'),
  'on Windows': `\ufeff${JSON.stringify(SETTINGS, null, 4).replaceAll('\n', '\r\n')}\r\n`,
  'on one line': JSON.stringify(SETTINGS),
  'by hand': '{\n  "permissions": {"allow": ["Read",   "Grep"]},\n\n  "n": 1.50\n}\n',
  'with the other lifetime': '{\n  "a": [1,2],\n  "promptCacheTtl":   "5m", "b": {"c":1}\n}\n',
}

for (const [how, text] of Object.entries(SAVED)) {
  test(`settings saved ${how} gain the one setting, and are the same bytes after an undo`, async (t) => {
    const command = withSettings(t, text)
    assert.match(await command.print(APPLY), /promptCacheTtl: (not set|"5m") -> "1h"/)
    const [before, after] = [text, command.read()].map((json) => JSON.parse(json.replace('\ufeff', '')))
    assert.deepEqual(after, { ...before, promptCacheTtl: '1h' })
    const without = (json) => json.replace(/\s*"promptCacheTtl":\s*"\w+",/, '')
    assert.equal(without(command.read()), without(text))
    assert.match(await command.print(APPLY), /nothing to apply/)
    await command.print(UNDO)
    assert.equal(command.read(), text)
    assert.match((await command.run(UNDO)).stderr, /nothing to undo/)
  })
}

test('without a yes it shows the change and makes none, and with no file it makes one', async (t) => {
  const command = withSettings(t, undefined)
  const { code, stdout, stderr } = await command.run(['advise', '--apply'])
  assert.deepEqual(
    [code, /not set -> "1h"/.test(stdout), /Add --yes/.test(stderr), existsSync(command.path)],
    [2, true, true, false],
  )
  await command.print(APPLY)
  assert.deepEqual(JSON.parse(command.read()), { promptCacheTtl: '1h' })
})

test('a file that is broken or ambiguous is left as it is', async (t) => {
  for (const [text, said] of [
    ['{"a": 1,}', /is not valid JSON, so it is left/],
    ['{"promptCacheTtl": "5m", "promptCacheTtl": "5m"}', /more than once/],
  ]) {
    const command = withSettings(t, text)
    assert.match((await command.run(APPLY)).stderr, said)
    assert.equal(command.read(), text)
  }
})

test('an undo leaves what has been changed since', async (t) => {
  const command = withSettings(t, SAVED['by Claude Code'])
  await command.print(APPLY)
  writeFileSync(command.path, command.read().replace('"1h"', '"5m"'))
  assert.match(await command.print(UNDO), /has been changed since/)
  assert.equal(JSON.parse(command.read()).promptCacheTtl, '5m')
})

test('a linked file stays linked, and keeps its rights', { skip: process.platform === 'win32' }, async (t) => {
  const command = withSettings(t, undefined)
  const target = join(writeFiles(command.home, { 'dotfiles/claude.json': '{}\n' }), 'dotfiles/claude.json')
  chmodSync(target, 0o640)
  symlinkSync(target, command.path)
  await command.print(APPLY)
  assert.deepEqual([lstatSync(command.path).isSymbolicLink(), statSync(target).mode & 0o777], [true, 0o640])
  assert.match(readFileSync(target, 'utf8'), /"1h"/)
})

test("a route joins the mod's own option, and a setting that a variable overrules is left out", async (t) => {
  const talks = week()
  const text = `${JSON.stringify({ enabledPlugins: { 'turnmeter@acme': true } }, null, 2)}\n`
  const command = withSettings(t, text, [...talks, ...exploring(talks)])
  const said = await command.print(APPLY, { env: { CLAUDE_CODE_PROMPT_CACHE_TTL: '5m' } })
  assert.match(said, /promptCacheTtl is left out.*CLAUDE_CODE_PROMPT_CACHE_TTL/)
  const { enabledPlugins: _, ...added } = JSON.parse(command.read())
  assert.deepEqual(added, { pluginConfigs: { 'turnmeter@acme': { options: { routes: 'Explore=haiku' } } } })
  await command.print(UNDO)
  assert.equal(command.read(), text)
})
