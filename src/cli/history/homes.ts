// Which project a file belongs to. It is worked out when the file is read and kept with it, since worktrees come and go.
import { existsSync } from 'node:fs'
import { UNKNOWN } from '../../core/request.ts'
import type { Scan } from '../transcripts/scan.ts'
import { mayHoldProjects, repositoryAt } from './repository.ts'

export type Home = {
  /** The folder under `projects`, for a transcript. */
  folder?: string | undefined
  /** Where the session began. */
  directory: string
  /** The main working copy of the directory's repository, or else the directory. */
  project: string
  isRepository: boolean
  /** As `owner/name`. */
  repository?: string | undefined
}

type Project = Pick<Home, 'project' | 'isRepository' | 'repository'>
type Read = { folder: string | undefined; scan: Scan }

const CLAUDE_WORKTREE = /^(.+?)[\\/]\.claude[\\/]worktrees[\\/]/

/** Claude Code's name for a working directory's folder of transcripts. */
export function folderFor(directory: string): string {
  return directory.replace(/[^a-zA-Z0-9]/g, '-')
}

/** The folders above a path of any platform, nearest first. */
function parentsOf(path: string): string[] {
  return [...path.matchAll(/[\\/]/g)].flatMap(({ index }) => (index > 0 ? [path.slice(0, index)] : [])).reverse()
}

export class Homes {
  private readonly byFolder = new Map<string, string>()
  private readonly repositories = new Map<string, Project>()
  private readonly onDisk = new Map<string, Project | undefined>()

  constructor(known: readonly Home[]) {
    for (const home of known) this.learn(home)
  }

  /** The home of each, in their order. Those that are read together can tell of each other. */
  ofAll(files: readonly Read[]): Home[] {
    for (const { folder, scan } of files) {
      if (folder !== undefined && scan.cwd !== undefined && folderFor(scan.cwd) === folder)
        this.byFolder.set(folder, scan.cwd)
    }
    for (const { folder, scan } of files) {
      if (folder !== undefined && scan.cwd !== undefined && !this.byFolder.has(folder))
        this.byFolder.set(folder, scan.cwd)
    }
    // The journal knows best, and a repository's root comes before its subfolders.
    const order = ({ scan }: Read): number => (scan.workplace ? 0 : (scan.cwd?.length ?? Infinity))
    const homes = new Map(
      files.toSorted((a, b) => order(a) - order(b) || 0).map((file) => [file, this.learn(this.of(file))]),
    )
    return files.map((file) => homes.get(file) as Home)
  }

  private learn(home: Home): Home {
    const { folder, directory, project, isRepository, repository } = home
    if (folder !== undefined && directory !== folder && !this.byFolder.has(folder)) this.byFolder.set(folder, directory)
    if (!isRepository) return home
    for (const path of [directory, project]) {
      if (!this.repositories.get(path)?.repository) this.repositories.set(path, { project, isRepository, repository })
    }
    return home
  }

  private of({ folder, scan }: Read): Home {
    if (scan.workplace) {
      const { directory, root, repository } = scan.workplace
      return { directory, project: root ?? directory, isRepository: root !== undefined, repository }
    }
    // A session can move to other directories, but its folder is named after the one where it began.
    const isOwn = scan.cwd !== undefined && folderFor(scan.cwd) === folder
    const directory = (isOwn ? scan.cwd : this.byFolder.get(folder ?? '')) ?? (folder || UNKNOWN)
    const wasInGit = scan.loops.some(({ branch }) => branch !== undefined && branch !== 'HEAD')
    const found = this.projectOf(directory, wasInGit)
    const linked = scan.pullRequests[0]?.name.replace(/#.*/, '') || undefined
    return { folder, directory, ...found, repository: found.repository ?? linked }
  }

  private projectOf(directory: string, wasInGit: boolean): Project {
    if (!this.onDisk.has(directory)) {
      const found = repositoryAt(directory)
      this.onDisk.set(directory, found && { project: found.root, isRepository: true, repository: found.name })
    }
    const [found, known] = [this.onDisk.get(directory), this.repositories.get(directory)]
    if (existsSync(directory))
      return found ?? (known?.project !== directory ? known : undefined) ?? { project: directory, isRepository: false }
    // The directory is gone, or is another machine's.
    const main = CLAUDE_WORKTREE.exec(directory)?.[1]
    const above = wasInGit ? parentsOf(directory).filter(mayHoldProjects) : []
    return (
      known ??
      found ??
      (main === undefined ? undefined : this.projectOf(main, wasInGit)) ??
      above.map((parent) => this.repositories.get(parent)).find(Boolean) ?? {
        project: directory,
        isRepository: wasInGit,
      }
    )
  }
}
