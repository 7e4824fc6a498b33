// Git's own files say which repository a folder belongs to. Reading them is far quicker than running git.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { repositoryName } from '../../core/settings/repository.ts'

export type Repository = { root: string; name: string | undefined; remote: string | undefined }

const ORIGIN = /^\s*\[remote "origin"\][^[]*?^\s*url\s*=\s*"?([^"\r\n]+)/m

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim()
  } catch {
    return ''
  }
}

/** A worktree's `.git` is a file that names a folder, whose `commondir` names the repository's own. */
function repositoryIn(folder: string): Repository {
  const dotGit = join(folder, '.git')
  const own = statSync(dotGit).isDirectory() ? dotGit : resolve(folder, textOf(dotGit).replace(/^gitdir:\s*/, ''))
  const common = resolve(own, textOf(join(own, 'commondir')))
  // One that was pruned has only the path to show where it was from.
  const shared = common === own ? /^(.+)[\\/]worktrees[\\/][^\\/]+$/.exec(own)?.[1] : common
  const root = shared === undefined ? folder : /^\.(git|bare)$/.test(basename(shared)) ? dirname(shared) : shared
  const remote = ORIGIN.exec(textOf(join(shared ?? own, 'config')))?.[1]
  return { root, remote, name: remote === undefined ? undefined : repositoryName({ remote, root }) }
}

/** A repository of dotfiles in the home folder is not the repository of all that is under it. */
export function mayHoldProjects(folder: string): boolean {
  return folder !== homedir() && folder !== dirname(folder)
}

/** The repository that `directory` is in, or was in, if one above it is still there. */
export function repositoryAt(directory: string): Repository | undefined {
  if (!isAbsolute(directory)) return undefined
  for (let folder = directory; folder === directory || mayHoldProjects(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return repositoryIn(folder)
    if (folder === dirname(folder)) break
  }
  return undefined
}
