import assert from 'node:assert/strict'
import { test } from 'node:test'
import { listIn } from '../../../src/core/settings/options.ts'
import { repositoryName, sentRepository } from '../../../src/core/settings/repository.ts'

const root = '/home/dev/checkout'

test("a repository's name is its path on the server, and never holds the server or a folder on a disk", () => {
  for (const [remote, name] of [
    ['https://example.com/acme/widgets.git', 'acme/widgets'],
    ['git@example.com:acme/widgets.git', 'acme/widgets'],
    ['ssh://git@example.com:2222/groupA/backend/api/', 'groupA/backend/api'],
    ['https://example.com/groupB/backend/api.git', 'groupB/backend/api'],
    ['https://example.com/org/acme/_git/widgets', 'org/acme/widgets'],
    ['git@ssh.example.com:v3/org/acme/widgets', 'org/acme/widgets'],
    ['https://example.com/scm/acme/widgets.git', 'acme/widgets'],
    ['dev@example.com:/home/dev/secret/acme/widgets.git', 'acme/widgets'],
    ['https://example.com/widgets', 'widgets'],
    ['/home/dev/mirror.git', 'checkout'],
    ['file:///home/dev/mirror.git', 'checkout'],
    ['C:\\Users\\dev\\mirror', 'checkout'],
    [null, 'checkout'],
  ]) {
    assert.equal(repositoryName({ remote, root }), name, remote)
  }
})

test('with owners listed, only their repositories are named, however the list is typed', () => {
  for (const typed of ['github.com/Acme, git.acme.example', ' "https://github.com/acme/* git.acme.example/" ']) {
    const sent = (remote) => sentRepository({ remote, root }, listIn(typed))
    assert.equal(sent('git@github.com:ACME/widgets.git'), 'ACME/widgets')
    assert.equal(sent('ssh://git@git.acme.example:2222/any/thing'), 'any/thing')
    const others = ['github.com/acme-fan/x', 'github.com/pat/acme', 'gitlab.com/acme/x', 'git.acme.example.org/a/b']
    for (const other of others) assert.equal(sent(`https://${other}`), undefined, other)
    assert.equal(sent(null), undefined)
  }
  assert.equal(sentRepository({ remote: 'https://gitlab.com/acme/x', root }, ['acme']), 'acme/x')
})
