// The folders that Claude Code keeps transcripts in. Each has a history of its own, so that looking at somebody else's
// folder once does not add it to yours.
import { existsSync, readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, sep } from 'node:path'
import { hash } from '../core/hash.ts'
import { namedConfigFolders, pathOf, xdgFolder } from './folders.ts'

export type Root = {
  path: string
  /** The name of its history's folder. It stays the same when the home folder moves. */
  id: string
  /** The desktop app keeps a config folder for each task, some levels down. */
  isDesktop: boolean
}

const DESKTOP_SESSIONS = 'local-agent-mode-sessions'
/** The deepest is `ORGANIZATION/ACCOUNT/agent/TASK/.claude`. */
const DESKTOP_DEPTH = 5

function rootAt(path: string, isDesktop = false): Root {
  const name = path.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path
  return { path, id: hash(name.replaceAll(sep, '/')).toString(36), isDesktop }
}

function foldersIn(parent: string): string[] {
  try {
    return readdirSync(parent, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []))
  } catch {
    return []
  }
}

function desktopAppFolders(): string[] {
  const { APPDATA, LOCALAPPDATA } = process.env
  if (process.platform === 'darwin') return [pathOf('~/Library/Application Support/Claude')]
  if (process.platform !== 'win32') return [join(xdgFolder('XDG_CONFIG_HOME') ?? pathOf('~/.config'), 'Claude')]
  // A packaged app's writes to APPDATA land in a folder of its package.
  const packages = join(LOCALAPPDATA ?? pathOf('~/AppData/Local'), 'Packages')
  const packaged = foldersIn(packages).filter((name) => name.startsWith('Claude_'))
  const roaming = [
    APPDATA ?? pathOf('~/AppData/Roaming'),
    ...packaged.map((name) => join(packages, name, 'LocalCache/Roaming')),
  ]
  return roaming.map((folder) => join(folder, 'Claude'))
}

/** Those that `CLAUDE_CONFIG_DIR` names, or else every place that Claude Code uses unasked. */
export function findRoots(): Root[] {
  const named = namedConfigFolders()
  if (named.length > 0) return named.map((path) => rootAt(path))
  const older = new Set([
    pathOf('~/.config/claude'),
    join(xdgFolder('XDG_CONFIG_HOME') ?? pathOf('~/.config'), 'claude'),
  ])
  return [
    ...[pathOf('~/.claude'), ...older].map((path) => rootAt(path)),
    ...desktopAppFolders().map((folder) => rootAt(join(folder, DESKTOP_SESSIONS), true)),
  ]
}

function desktopConfigs(folder: string, depth: number): string[] {
  if (existsSync(join(folder, '.claude'))) return [join(folder, '.claude')]
  return depth > 1 ? foldersIn(folder).flatMap((name) => desktopConfigs(join(folder, name), depth - 1)) : []
}

export function configFoldersOf({ path, isDesktop }: Root): string[] {
  return isDesktop ? desktopConfigs(path, DESKTOP_DEPTH) : [path]
}
