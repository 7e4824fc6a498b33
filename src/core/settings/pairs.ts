/**
 * Reads `name=value,name=value`, with the percent-escapes of the OpenTelemetry specification.
 * Answers undefined if a part has no name or no `separator`.
 */
export function parsePairs(text: string | undefined, separator = /=/): Array<[string, string]> | undefined {
  const pairs: Array<[string, string]> = []
  for (const part of text?.split(/[,\n]/) ?? []) {
    if (part.trim() === '') continue
    const at = part.search(separator)
    const name = part.slice(0, at).trim()
    if (at < 0 || name === '') return undefined
    pairs.push([unescaped(name), unescaped(part.slice(at + 1).trim())])
  }
  return pairs
}

/** A % that starts no escape is a plain character, as in a password. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}
