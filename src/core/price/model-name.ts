/** A region and vendor prefix, the model, and then any dates and revisions. */
const CLAUDE_ID =
  /^(?:[a-z-]+\.){0,2}(claude-(?:\d[-.]){0,2}[a-z]+(?:[-.]\d{1,2}){0,2})(?:-latest|[-@]\d{8}|-v\d+(?::\w+){0,2}){0,2}$/

/**
 * One name for every provider's spelling of a model. A name that is no Claude id stays as it is,
 * less the part of an ARN or resource path that holds an account.
 */
export function canonicalModel(id: string): string {
  const bare = id.trim().replace(/\[\w+\]$/, '')
  const last = bare.slice(bare.lastIndexOf('/') + 1)
  const claude = CLAUDE_ID.exec(last.toLowerCase())?.[1]
  if (claude) return claude.replaceAll('.', '-').replace(/-0$/, '')
  return /(^|\/)projects\//.test(bare) ? last : bare.replace(/^.*\barn:(?:[^:]*:){4}/i, '')
}
