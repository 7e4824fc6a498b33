import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { byName, commandWith } from '../../harness/command.ts'
import { cleanUp, remove } from '../../harness/history.ts'
import { conversation, jsonl } from '../../harness/transcript.ts'

function talkIn(cwd, output = 1) {
  const talk = conversation({ cwd })
  talk.reply({ output })
  return talk
}

const projects = async (command, args = [], options = {}) =>
  byName((await command.json(['--by', 'project', ...args], options)).groups, 'requests')

/** A repository with a subfolder and three worktrees, and a session in each. */
function repository(command) {
  const app = join(command.home, 'app')
  const env = { HOME: command.home, PATH: process.env.PATH }
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: app,
      env,
      stdio: 'pipe',
    })
  mkdirSync(join(app, 'web'), { recursive: true })
  git('init')
  git('commit', '--allow-empty', '-m', 'first')
  git('remote', 'add', 'origin', 'git@example.com:Acme/shop.git')
  const worktrees = [join(app, '.claude/worktrees/fix'), join(command.home, 'app-next'), join(command.home, 'far/away')]
  for (const path of worktrees) git('worktree', 'add', path)
  for (const cwd of [app, join(app, 'web'), ...worktrees, '/srv/other']) command.save(talkIn(cwd))
  return { app, worktrees }
}

test('a repository, its worktrees and a subfolder are one project, also after they are deleted', async (t) => {
  const command = commandWith(t)
  const { app, worktrees } = repository(command)
  assert.deepEqual(await projects(command), { [app]: 5, '/srv/other': 1 })
  remove(...worktrees)
  command.save(talkIn(worktrees[1]))
  assert.deepEqual(await projects(command), { [app]: 6, '/srv/other': 1 })
  cleanUp(command)
  remove(app)
  assert.deepEqual(await projects(command), { [app]: 6, '/srv/other': 1 })
})

test('--project finds a repository by owner and name, by address, and from any of its folders', async (t) => {
  const command = commandWith(t)
  const { app, worktrees } = repository(command)
  for (const name of ['acme/shop', 'Acme/Shop', 'shop', 'https://example.com/Acme/shop.git', 'app', 'app-next']) {
    assert.deepEqual(await projects(command, ['--project', name]), { [app]: 5 }, name)
  }
  for (const cwd of [join(app, 'web'), join(app, '.git'), worktrees[2]]) {
    assert.deepEqual(await projects(command, ['--project', '.'], { cwd }), { [app]: 5 }, cwd)
  }
  assert.match((await command.run(['--project', 'acme/other'])).stderr, /No project matches "acme\/other"/)
})

test("another machine's worktrees and subfolders go by their paths", async (t) => {
  const places = ['/mnt/far/app/packages/web', '/mnt/far/app/.claude/worktrees/x', '/mnt/far/app', '/mnt/far/app2']
  const command = commandWith(t, ...places.map((cwd) => talkIn(cwd)))
  assert.deepEqual(await projects(command), { '/mnt/far/app': 3, '/mnt/far/app2': 1 })
})

test('a repository of dotfiles in the home folder does not take in what is under it', async (t) => {
  const command = commandWith(t)
  const notes = join(writeFiles(command.home, { '.git/config': '', 'notes/a': '' }), 'notes')
  for (const cwd of [command.home, notes, `${notes}-gone`]) command.save(talkIn(cwd))
  assert.deepEqual(await projects(command), { [command.home]: 1, [notes]: 1, [`${notes}-gone`]: 1 })
})

test("the older config folder and the desktop app's are read too, each request once", {
  skip: process.platform !== 'linux',
}, async (t) => {
  const [own, older, desktop] = [1, 20, 300].map((output) => talkIn('/srv/app', output))
  const command = commandWith(t, own)
  const task = '.config/Claude/local-agent-mode-sessions/org/account/local_1'
  writeFiles(command.home, {
    [`.config/claude/${older.path}`]: jsonl(older.rows),
    [`.config/claude/${own.path}`]: jsonl(own.rows),
    [`${task}/.claude/${desktop.path}`]: jsonl(desktop.rows),
    [`${task}/audit.jsonl`]: jsonl(talkIn('/srv/app', 4000).rows),
  })
  assert.equal((await command.json()).totals.tokens.output, 321)
  remove(join(command.home, '.config'))
  assert.equal((await command.json()).totals.tokens.output, 321)
})

test('CLAUDE_CONFIG_DIR takes a list, a projects folder, and a name with a comma in it', async (t) => {
  const [shared, own] = [talkIn('/srv/app', 1), talkIn('/srv/app', 20)]
  const command = commandWith(t, talkIn('/srv/app', 4000))
  const files = [
    ['a', shared],
    ['b', shared],
    ['b', own],
    ['c,d', talkIn('/srv/app', 300)],
  ]
  writeFiles(
    command.home,
    Object.fromEntries(files.map(([folder, talk]) => [`${folder}/${talk.path}`, jsonl(talk.rows)])),
  )
  for (const [CLAUDE_CONFIG_DIR, output] of [
    ['a,b', 21],
    [' ~/a , ~/b/ ,', 21],
    ['a', 1],
    ['b/projects', 21],
    ['c,d', 300],
  ]) {
    assert.equal(
      (await command.json([], { env: { CLAUDE_CONFIG_DIR } })).totals.tokens.output,
      output,
      CLAUDE_CONFIG_DIR,
    )
  }
  assert.match(
    (await command.run([], { env: { CLAUDE_CONFIG_DIR: 'a,typo' } })).stderr,
    /names .*typo, which does not exist/,
  )
})
