/** One line of the doctor's report. A problem always comes with its fix. */
export type Finding = { topic: string; text: string } & (
  | { status: 'ok' | 'note'; fix?: string }
  | { status: 'problem'; fix: string }
)

export function ok(topic: string, text: string): Finding {
  return { topic, status: 'ok', text }
}

export function note(topic: string, text: string, fix?: string): Finding {
  return { topic, status: 'note', text, fix }
}

export function problem(topic: string, text: string, fix: string): Finding {
  return { topic, status: 'problem', text, fix }
}

/** A complaint about a setting says what is wrong in its first sentence, and the fix in the rest. */
export function complaint(text: string): Finding {
  const [fault = text, ...fix] = text.split(/(?<=\.) (?=["A-Z])/)
  return problem('Settings', fault, fix.join(' ') || 'Correct it in /config.')
}
