// The files that define the person's own types of subagent, which can each name a cache lifetime.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { AutoMap } from '../auto-map.ts'

export type AgentFile = { path: string; name: string; lifetime: string | undefined }

/** A larger file is no agent's definition. */
const MOST_BYTES = 1024 * 1024

// Two keys are read, and a YAML parser would add a third to the command, which every status line loads.
const FRONTMATTER = /^---[ \t]*\r?\n(.*?)\r?\n---/s
const NAME = /^name:[ \t]*["']?([^"'#\r\n]*)/m
const EXPERIMENTAL = /^experimental:.*(?:\r?\n(?:[ \t#].*)?$)*/m
const LIFETIME = /^[^#\n]*\bcacheTtl["']?:[ \t]*["']?(5m|1h)\b/m

function agentFileAt(path: string): AgentFile[] {
  try {
    const stats = statSync(path)
    const text = stats.isFile() && stats.size <= MOST_BYTES ? new TextDecoder().decode(readFileSync(path)) : ''
    const keys = FRONTMATTER.exec(text)?.[1] ?? ''
    const name = NAME.exec(keys)?.[1]?.trim()
    return name ? [{ path, name, lifetime: LIFETIME.exec(EXPERIMENTAL.exec(keys)?.[0] ?? '')?.[1] }] : []
  } catch {
    return []
  }
}

function agentFilesIn(folder: string): AgentFile[] {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.md'))
    return names.sort().flatMap((name) => agentFileAt(join(folder, name)))
  } catch {
    return []
  }
}

export class AgentFiles {
  private readonly byFolder = new AutoMap(agentFilesIn)

  constructor(private readonly config: string) {}

  /** What defines a type in these projects. None if one of them has it from elsewhere: built in, or from a plugin. */
  of(type: string, projects: Iterable<string>): AgentFile[] {
    const under = (config: string): AgentFile | undefined =>
      this.byFolder.of(join(config, 'agents')).find(({ name }) => name === type)
    const found = [...projects].flatMap((project) => {
      const file = under(join(project, '.claude')) ?? under(this.config)
      return file || existsSync(project) ? [file] : []
    })
    return found.every((file) => file !== undefined) ? [...new Set(found)] : []
  }
}
