export type Repository = { remote: string | null; root: string }

/** A remote as `scheme://server/path` or `server:path`, but not one on a local disk. */
const HOSTED = /^(?:(?!file:)[a-z+]+:\/\/([^/]+)\/|([^/\\:]{2,}):(?!\/\/))(.+)$/i

/** How a path starts on a server that is reached by plain SSH. */
const DISK_FOLDER = /^(?:~.*|home|Users|root|srv|var|opt|mnt|usr|data)$/
/** Azure DevOps and Bitbucket put these before the path in only one of a repository's two URLs. */
const ROUTE = /^(?:v3|scm)\//

function partsOf(path: string): string[] {
  return path
    .replace(/(\.git)?[/\\]*$/, '')
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '_git')
}

function hostedAt(remote: string | null): { server: string; path: string[] } | undefined {
  const [, byUrl, byScp, path] = HOSTED.exec(remote ?? '') ?? []
  const server = (byUrl ?? byScp)?.replace(/^.*@|:\d+$/g, '')
  return server && path ? { server, path: partsOf(path.replace(ROUTE, '')) } : undefined
}

/** The path on its server, such as `owner/name`. A path on a disk would give too much away, so it gives only its end. */
export function repositoryName({ remote, root }: Repository): string {
  const path = hostedAt(remote)?.path
  if (!path) return partsOf(root).at(-1) ?? ''
  return (DISK_FOLDER.test(path[0] ?? '') ? path.slice(-2) : path).join('/')
}

/** An owner is `server`, `server/owner` or `owner`, in lower case. With none, every repository is named. */
export function sentRepository(repository: Repository, owners: readonly string[]): string | undefined {
  const hosted = hostedAt(repository.remote)
  const places = hosted ? [[hosted.server, ...hosted.path], hosted.path] : []
  const isOwn = (owner: string): boolean => {
    const start = `${owner.replace(/^[a-z+]+:\/\/|\/[/*]*$/g, '')}/`
    return places.some((parts) => parts.join('/').toLowerCase().startsWith(start))
  }
  return owners.length === 0 || owners.some(isOwn) ? repositoryName(repository) : undefined
}
