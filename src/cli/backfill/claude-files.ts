// Claude Code's own records, and the times of files, as far as they bear on a backfill.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { Refusal } from '../errors.ts'

type ClaudeState = {
  oauthAccount?: { emailAddress?: unknown }
  primaryApiKey?: unknown
  pluginUsage?: Record<string, unknown>
}

export type FileTimes = { bornAt: number; changedAt: number }

/** A file that is there but cannot be read may be the one that shows what was sent. */
export function ifPresent<T>(path: string, read: (path: string) => T): T | undefined {
  try {
    return read(path)
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined
    throw code ? new Refusal(`${path} cannot be read (${code}), so nothing is sent. Check its rights.`) : error
  }
}

export function namesIn(folder: string): string[] {
  return ifPresent(folder, (path) => readdirSync(path)) ?? []
}

export function textOf(path: string): string | undefined {
  return ifPresent(path, () => new TextDecoder().decode(readFileSync(path)))
}

export function readJson<T>(path: string): T | undefined {
  const text = textOf(path)
  try {
    return JSON.parse(text ?? '') ?? undefined
  } catch {
    return undefined
  }
}

/** A copy that keeps the time of change is born after it. Where the file system keeps no birth, that is 0. */
export function timesOf(path: string): FileTimes | undefined {
  const stats = ifPresent(path, () => statSync(path))
  return stats && { bornAt: Math.min(stats.birthtimeMs, stats.mtimeMs), changedAt: stats.mtimeMs }
}

/** `.claude.json` is beside the usual config folder, and inside any other. */
export function claudeState(config: string): ClaudeState {
  const beside = config === join(homedir(), '.claude') ? readJson<ClaudeState>(`${config}.json`) : undefined
  return readJson<ClaudeState>(join(config, '.claude.json')) ?? beside ?? {}
}
