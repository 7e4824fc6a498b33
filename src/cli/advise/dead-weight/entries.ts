// Splits what Claude Code tells the model about its tools, skills, agents and memory into one entry for each of them.
// The transcript's format is undocumented, so any field may be missing or of another type.
import { BUILT_IN_AGENTS, nameTool } from '../../../core/tool-call.ts'
import { estimateTokens, nameIn } from '../../transcripts/rows/row.ts'

export type Kind = 'mcp' | 'skill' | 'plugin' | 'agent' | 'memory'

export type Entry = {
  kind: Kind
  /** An MCP server's is spelled as in its tools' names, and a memory file's is its path. */
  name: string
  tokens: number
  /** An MCP server's name in the settings, which only its instructions give. */
  serverName?: string
  /** Whose a memory file is: `User`, `Project`, `Local`, `Managed` or `AutoMem`. */
  scope?: string | undefined
  /** The skills in a skill's list that have no description. */
  bareSkills?: readonly string[] | undefined
}

type Fields = Record<string, unknown>

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
const tokensIn = (line: unknown): number => estimateTokens(`${nameIn(line) ?? ''}\n`)

/** `plugin:kit:db` is `plugin_kit_db` in its tools' names, and `claude.ai Acme (EU)` is `claude_ai_Acme_EU`. */
export function asInToolNames(serverName: string): string {
  const name = serverName.replace(/[^\w-]/g, '_')
  return serverName.startsWith('claude.ai ') ? name.replace(/_+/g, '_').replace(/_$/, '') : name
}

function serverOf(tool: unknown, text: unknown): Entry[] {
  const { kind, target } = nameTool(nameIn(tool) ?? '', undefined)
  return kind === 'mcp' ? [{ kind, name: target, tokens: tokensIn(text) }] : []
}

/** Each skill is `- name: description`, or `- name` alone. A description can have lines that look the same. */
function skillsIn({ content, names }: Fields): Entry[] {
  const listed = new Set(listIn(names))
  const skills: Array<{ name: string; text: string }> = []
  for (const text of nameIn(content)?.split(/\n(?=- )/) ?? []) {
    const name = /^- (.+?)(?::\s|\n|$)/.exec(text)?.[1]
    const last = skills.at(-1)
    // Older versions do not give the names.
    if (name && (listed.size > 0 ? listed.delete(name) : !names && !name.includes(' '))) skills.push({ name, text })
    else if (last) last.text += `\n${text}`
  }
  const bareSkills = skills.flatMap(({ name, text }) => (text === `- ${name}` ? [name] : []))
  return skills.map(({ name, text }) => ({ kind: 'skill', name, tokens: tokensIn(text), bareSkills }))
}

function agentsIn({ addedTypes, addedLines, builtInTypes }: Fields): Entry[] {
  const builtIn = [...BUILT_IN_AGENTS, ...listIn(builtInTypes)]
  return listIn(addedTypes).flatMap((type, index) => {
    const name = nameIn(type)
    return name && !builtIn.includes(name) ? [{ kind: 'agent', name, tokens: tokensIn(listIn(addedLines)[index]) }] : []
  })
}

function serverInstructionsIn({ addedNames, addedBlocks }: Fields): Entry[] {
  return listIn(addedNames).flatMap((added, index) => {
    const serverName = nameIn(added)
    const tokens = tokensIn(listIn(addedBlocks)[index])
    return serverName ? [{ kind: 'mcp', name: asInToolNames(serverName), tokens, serverName }] : []
  })
}

/** The words after a file's path that say whose it is. The transcript leaves them out. */
const SCOPE_LABEL_TOKENS = 13

function memoryIn({ files }: Fields): Entry[] {
  return listIn(files).flatMap((file) => {
    const { path, type, content } = { ...(file as Fields) }
    const name = nameIn(path)
    const tokens = tokensIn(`Contents of ${name}:\n\n${nameIn(content) ?? ''}`) + SCOPE_LABEL_TOKENS
    return name ? [{ kind: 'memory', name, tokens, scope: nameIn(type) }] : []
  })
}

/** By the type of an attachment: the entries that it adds to the conversation. */
export const ENTRIES_IN = new Map<string, (attachment: Fields) => Entry[]>([
  ['skill_listing', skillsIn],
  ['agent_listing_delta', agentsIn],
  ['mcp_instructions_delta', serverInstructionsIn],
  ['deferred_tools_delta', ({ addedLines }) => listIn(addedLines).flatMap((line) => serverOf(line, line))],
  ['instructions', memoryIn],
])

/** The MCP tools among a request's definitions. A deferred one is in no prompt until the model asks for it. */
export function definedTools(tools: unknown): Entry[] {
  return listIn(tools).flatMap((tool) => {
    const { name, defer_loading } = { ...(tool as Fields) }
    return defer_loading ? [] : serverOf(name, JSON.stringify(tool))
  })
}
