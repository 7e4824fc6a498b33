import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { exporting } from '../../harness/exporting.ts'

test('changing who is identified changes the instance id, so that no query joins the two', async (t) => {
  const { sink, dev } = await exporting(t)
  writeFiles(dev.home, { '.gitconfig': '[user]\nemail = dev@example.com\n' })
  for (const identify of ['email', 'anonymous', 'anonymous']) {
    dev.configure({ endpoint: sink.url, identify })
    await dev.ask('go')
  }
  assert.deepEqual(Object.values(sink.total('requests', 'service.instance.id')), [1, 2])
})

test("an address or a repository that is not the organization's is counted without its name", async (t) => {
  const options = {
    identify: 'email',
    emailDomains: '@Example.com',
    repository: true,
    repositoryOwners: 'github.com/example',
  }
  const { sink, dev } = await exporting(t, { options, env: { USER: 'login' } })
  const git = (...args) => execFileSync('git', args, { cwd: dev.work, stdio: 'ignore' })
  git('init')
  for (const [email, remote] of [
    ['dev@eu.example.com', 'example/app'],
    ['private@notexample.com', 'private/diary'],
  ]) {
    writeFiles(dev.home, { '.gitconfig': `[user]\nemail = ${email}\n` })
    git('config', 'remote.origin.url', `git@github.com:${remote}.git`)
    await dev.ask('go')
  }
  assert.deepEqual(sink.total('requests', 'user', 'repository'), { 'dev@eu.example.com example/app': 1, 'login ': 1 })
})
