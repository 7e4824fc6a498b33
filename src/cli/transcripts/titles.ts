// What a person would call a session. It is conversation text: read when asked for, shown on screen, and never kept.
import { basename, dirname, join, sep } from 'node:path'
import { excerptOf, readTranscript, rowOn } from './excerpts.ts'
import { promptIn } from './rows/prompt.ts'
import { blocksOf, nameIn, type Row } from './rows/row.ts'

type TitleRow = Row & { customTitle?: unknown; aiTitle?: unknown; summary?: unknown; leafUuid?: unknown }
type Summary = { text: string | undefined; leaf: string | undefined }

/** A title's row names its type at once, so other rows are passed over by their first bytes. */
const HEAD_BYTES = 128
const TITLE_TYPE = /"type": ?"(?:custom-title|ai-title|summary)"/
/** The first prompt is looked for in this many lines. */
const OPENING_LINES = 200
const COMMAND_ARGUMENTS = /<command-args>([^<]*)/

const textIn = (value: unknown): string | undefined => nameIn(nameIn(value)?.trim())

/** A slash command with its arguments, or typed words. What an editor or Claude Code adds to them is in tags. */
function openingIn(row: Row): string | undefined {
  const prompt = row.type === 'user' && !row.isSidechain ? promptIn(row) : undefined
  if (!prompt) return undefined
  if (prompt.command) return `/${prompt.command} ${COMMAND_ARGUMENTS.exec(prompt.text)?.[1] ?? ''}`
  const texts = blocksOf(row.message?.content).map((block) => textIn(block?.text))
  return texts.find((text) => text !== undefined && !text.startsWith('<'))
}

/** Old versions write the summaries of earlier sessions into a new one's file. Its own are those whose last row it has. */
function ownSummary(path: string, summaries: readonly Summary[]): string | undefined {
  if (summaries.length === 0) return undefined
  const rowIds = new Set<string | undefined>([undefined])
  readTranscript(path, (bytes, start, end) => {
    for (const [, id] of bytes.toString('latin1', start, end).matchAll(/"uuid": ?"([^"]+)"/g)) rowIds.add(id)
  })
  return summaries.findLast(({ leaf }) => rowIds.has(leaf))?.text
}

function titleIn(path: string, session: string): string | undefined {
  const found: { custom?: string | undefined; ai?: string | undefined; opening?: string | undefined } = {}
  const summaries: Summary[] = []
  let isAnswered = false
  readTranscript(path, (bytes, start, end, number) => {
    const mayOpen = !isAnswered && number <= OPENING_LINES
    if (!mayOpen && !TITLE_TYPE.test(bytes.toString('latin1', start, Math.min(end, start + HEAD_BYTES)))) return
    const row: TitleRow = rowOn(bytes, start, end)
    // The first prompt that counts is the first to be answered, which /model and its like never are.
    if (mayOpen) found.opening = openingIn(row) ?? found.opening
    isAnswered ||= row.type === 'assistant' && found.opening !== undefined
    if ((row.sessionId ?? session) !== session) return
    if (row.type === 'custom-title') found.custom = textIn(row.customTitle)
    else if (row.type === 'ai-title') found.ai = textIn(row.aiTitle)
    else if (row.type === 'summary') summaries.push({ text: textIn(row.summary), leaf: nameIn(row.leafUuid) })
  })
  return found.custom ?? found.ai ?? ownSummary(path, summaries) ?? found.opening
}

/** A subagent's file is in a folder named after its session, or in old versions beside the session's own. */
function mainTranscript(path: string, session: string): string {
  const folder = path.lastIndexOf(sep + session + sep)
  if (folder >= 0) return join(path.slice(0, folder), `${session}.jsonl`)
  return basename(path).startsWith('agent-') ? join(dirname(path), `${session}.jsonl`) : path
}

/**
 * The name that the person gave the session, or else Claude Code's title or summary, or else its first prompt.
 * `paths` are the files that its requests came from. It is empty when the transcript is gone.
 */
export function titleOf(session: string, paths: Iterable<string>): string {
  for (const path of new Set(Array.from(paths, (path) => mainTranscript(path, session)))) {
    const title = titleIn(path, session)
    if (title !== undefined) return excerptOf(title)
  }
  return ''
}
