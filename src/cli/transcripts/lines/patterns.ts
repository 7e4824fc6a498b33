// Pieces of regular expression for JSON as Claude Code writes it: on one line, with no spaces.
// Each can match a given text in only one way, so a line that does not fit fails in linear time.

/** The inside of a string. */
const TEXT = String.raw`[^"\\]*(?:\\.[^"\\]*)*`

/** A string's inside that means the same undecoded. */
export const NAME = String.raw`[\w.:@/<>[\]-]+`

export const SCALAR = String.raw`(?:"${TEXT}"|[\w.-]+)`

/** Any object with no more than `depth` levels of objects. */
export function object(depth: number): string {
  const inner = depth > 1 ? `|${object(depth - 1)}` : ''
  return String.raw`\{[^"{}]*(?:(?:"${TEXT}"${inner})[^"{}]*)*\}`
}

/** Any number of fields with a `value`, whose keys are none of `keys`. */
export function fieldsOtherThan(keys: readonly string[], value = SCALAR): string {
  return String.raw`(?:"(?!(?:${keys.join('|')})")\w+":${value},?)*`
}
