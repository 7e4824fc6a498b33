import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { hash } from '../core/hash.ts'
import { cleanText, isOn } from '../core/settings/options.ts'
import { chooseProjects } from './choose.ts'
import { bookFrom, readSettings, variablesIn } from './claude-settings.ts'
import { Refusal } from './errors.ts'
import { builtFile, cacheFolder, configFolder } from './folders.ts'
import type { History } from './history/history.ts'
import { loadHistory } from './history/load.ts'
import type { Query } from './report/query.ts'
import { warn, withProgress } from './streams.ts'
import { stampOf } from './transcripts/files.ts'
import { useTimezone, type WindowOptions, windowOf } from './window.ts'

export type QueryOptions = WindowOptions & { project?: string; timezone?: string; top: number; index: boolean }

export function transcriptsFolder(): string {
  return join(configFolder(), 'projects')
}

export function readTranscripts(useIndex: boolean): Promise<History> {
  const root = transcriptsFolder()
  const path = join(cacheFolder(), `index-${hash(root).toString(36)}`)
  const index = useIndex ? { path, build: stampOf(statSync(builtFile('turnmeter'))) } : undefined
  return withProgress((onProgress) => loadHistory(root, index, { workerPath: builtFile('worker'), onProgress }))
}

/** Checks the options, and only then reads the transcripts. */
export async function queryFor(period: string | undefined, options: QueryOptions): Promise<Query> {
  if (options.timezone !== undefined) useTimezone(options.timezone)
  const { since, until, label } = windowOf(period, options)
  if (cleanText(process.env.CLAUDE_CONFIG_DIR) && !existsSync(configFolder())) {
    throw new Refusal(`CLAUDE_CONFIG_DIR names ${configFolder()}, which does not exist.`)
  }
  const settings = readSettings(warn)
  const [book, variables] = [bookFrom(settings, warn), variablesIn(settings)]
  const history = await readTranscripts(options.index)
  if (isOn(variables.CLAUDE_CODE_USE_VERTEX?.toString())) history.vertex = variables
  const { project, top } = options
  const projects = project === undefined ? undefined : chooseProjects(history, project)
  return { history, book, filter: { since, until, projects }, label: projects ? `${label}, ${project}` : label, top }
}
