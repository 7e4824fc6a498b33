// Finds where a JSON value ends, without reading what is in it. An answer of 0 means that it does not end.

const [QUOTE, BACKSLASH] = [0x22, 0x5c]
/** With 0x20 set, a square bracket is a curly one. */
const [CURLY, OPENING, CLOSING] = [0x20, 0x7b, 0x7d]

/** Just past the closing quote of the string whose inside starts at `from`. */
export function stringEnd(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1
    while (text.charCodeAt(before) === BACKSLASH) before--
    if ((quote - before) % 2 === 1) return quote + 1
  }
  return 0
}

const AFTER_STRING = [',', ':', '}', ']'].map((mark) => mark.charCodeAt(0))

/** Just past the brace that closes the object which `from` is in, outside any of its strings. */
export function objectEnd(text: string, from: number): number {
  for (let at = from, depth = 1; at < text.length; ) {
    const code = text.charCodeAt(at++)
    if (code === QUOTE) {
      at = stringEnd(text, at)
      // A row that was torn inside a string ends it with the first quote of the next row.
      if (at === 0 || !AFTER_STRING.includes(text.charCodeAt(at))) return 0
    } else if ((code | CURLY) === OPENING) depth++
    else if ((code | CURLY) === CLOSING && --depth === 0) return at
  }
  return 0
}
