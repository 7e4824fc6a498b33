import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { hash } from '../core/hash.ts'
import { isOn } from '../core/settings/options.ts'
import { chooseProjects } from './choose.ts'
import { bookFrom, managedSetting, optionsIn, readSettings, type SettingsFile, variablesIn } from './claude-settings.ts'
import { Refusal } from './errors.ts'
import { builtFile, cacheFolder, historyFolder, namedConfigFolders } from './folders.ts'
import type { History, Pricing } from './history/history.ts'
import type { IndexName } from './history/index/index.ts'
import { type LoadOptions, loadHistory } from './history/load.ts'
import type { Query } from './report/query.ts'
import { findRoots, type Root } from './roots.ts'
import { warn, withProgress } from './streams.ts'
import { stampOf } from './transcripts/files.ts'
import { useTimezone, type WindowOptions, windowOf } from './window.ts'

export type QueryOptions = WindowOptions & {
  project?: string
  timezone?: string
  top: number
  index: boolean
  short?: boolean
}

/** The offsets of two days in each recent year tell time zones apart, in far less time than `Intl` takes to name one. */
function timezoneMark(): unknown[] {
  const year = new Date().getFullYear()
  const days = [0, 1, 2, 3].flatMap((back) => [0, 6].map((month) => new Date(year - back, month)))
  return [process.env.TZ, days.map((day) => day.getTimezoneOffset())]
}

function indexFor(roots: readonly Root[], settings: readonly SettingsFile[], { vertex }: Pricing): IndexName {
  const { models, prices, history } = optionsIn(settings)
  const regions = Object.entries(vertex ?? {}).filter(([name]) => /^(CLOUD_ML|VERTEX)_REGION/.test(name))
  const pricing = [models, prices, managedSetting(settings, 'modelPricing'), vertex && regions.sort()]
  const build = stampOf(statSync(builtFile('turnmeter')), 0)
  const key = JSON.stringify([
    roots.map(({ path }) => path),
    historyFolder(),
    history,
    pricing,
    timezoneMark(),
    __dirname,
  ])
  return { path: join(cacheFolder(), `index-${hash(key).toString(36)}`), key: `${hash(key, build)}` }
}

export function loadOptions(settings: readonly SettingsFile[], complain = warn): LoadOptions {
  const variables = variablesIn(settings)
  const vertex = isOn(variables.CLAUDE_CODE_USE_VERTEX?.toString()) ? variables : undefined
  const [roots, pricing] = [findRoots(), { book: bookFrom(settings, complain), vertex }]
  return {
    roots,
    folder: historyFolder(),
    cacheInstead: isOn(`${optionsIn(settings).history}`) ? undefined : join(cacheFolder(), 'records'),
    pricing,
    index: indexFor(roots, settings, pricing),
    workerPath: builtFile('worker'),
    // The worker is all of the reader and nothing else, so two versions that read alike share what they have read.
    build: hash(readFileSync(builtFile('worker'), 'latin1')),
  }
}

export function readHistory(options: LoadOptions): Promise<History> {
  return withProgress((onProgress) => loadHistory({ ...options, onProgress }))
}

/** Checks the options, and only then reads the transcripts. */
export async function queryFor(period: string | undefined, options: QueryOptions): Promise<Query> {
  if (options.timezone !== undefined) useTimezone(options.timezone)
  const { since, until, label } = windowOf(period, options)
  const usual = loadOptions(readSettings(warn))
  for (const { path, id } of namedConfigFolders().length > 0 ? usual.roots : []) {
    if (existsSync(path) || existsSync(join(usual.folder, id))) continue
    throw new Refusal(`CLAUDE_CONFIG_DIR names ${path}, which does not exist.`)
  }
  const own = options.index ? { isHurried: options.short === true } : { index: undefined, readsAll: true }
  const history = await readHistory({ ...usual, ...own })
  const { project, top } = options
  const projects = project === undefined ? undefined : chooseProjects(history.homes, project)
  const { book } = usual.pricing
  const [filter, index] = [{ since, until, projects }, options.index ? usual.index : undefined]
  return { history, book, filter, label: projects ? `${label}, ${project}` : label, top, index }
}
