import type { PullRequestLink } from '../../transcripts/scan.ts'

/** Work starts on these before it has a branch of its own, so they stand for no one pull request. */
export function isTrunk(branch: string | undefined): boolean {
  return branch === undefined || ['main', 'master', 'trunk', 'develop', 'HEAD'].includes(branch)
}

/**
 * Of a session's links, oldest first: the next one that the request led up to, or else the latest on its branch.
 * So work on main counts for the pull request that it ends in, and later fixes count for it too.
 */
export function pullRequestAt(
  links: readonly PullRequestLink[],
  { at, loop: { branch } }: { at: number; loop: { branch: string | undefined } },
): string | undefined {
  if (links.length === 0) return undefined
  const next = links.find((link) => link.at >= at && (link.branch === branch || isTrunk(branch)))
  return (next ?? links.findLast((link) => link.branch === branch))?.name
}
