import { blocksOf, type Row, textOf } from './row.ts'

export type Prompt = {
  text: string
  /** The slash command, if it is one that could be a skill. */
  command: string | undefined
  /** Claude Code leads with the message for a skill, and with the name for a command of its own. */
  isSkill: boolean
}

const NOT_TYPED = /^(?:<local-command-|<bash-std|\[Request interrupted)/
const COMMAND = /^\s*(<command-message>[^<]*<\/command-message>\s*)?<command-name>\/?([^<\s]{1,200})<\/command-name>/
const NEVER_SKILLS = ['clear', 'compact']

/** The prompt in a user row, if the row begins a turn. */
export function promptIn(row: Row): Prompt | undefined {
  const content = row.message?.content
  if (row.isMeta || row.isCompactSummary || content === undefined) return undefined
  if (blocksOf(content).some((block) => block?.type === 'tool_result')) return undefined
  const text = textOf(content)
  if (NOT_TYPED.test(text)) return undefined
  const [, message, name] = COMMAND.exec(text) ?? []
  return { text, command: name && !NEVER_SKILLS.includes(name) ? name : undefined, isSkill: message !== undefined }
}

export function isCommandOutput(row: Row): boolean {
  return row.subtype === 'local_command' || textOf(row.message?.content).startsWith('<local-command-std')
}
