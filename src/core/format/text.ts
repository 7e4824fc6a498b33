// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const CONTROLS = /[\u0000-\u001f\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g

/** Someone else's text on one line, with nothing left that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(CONTROLS, '\ufffd')
}

export function messageOf(error: unknown): string {
  return (error as Error | undefined)?.message ?? String(error)
}
