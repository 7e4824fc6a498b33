// The resource that each record is sent under.
import { randomUUID } from 'node:crypto'
import { existsSync, linkSync, rmSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import type { PlanUse } from '../../core/billing.ts'
import { hash } from '../../core/hash.ts'
import type { Repository } from '../../core/settings/repository.ts'
import { isTurnmeter } from '../../core/settings/settings-file.ts'
import { anonymousUser, SEED } from '../../export/batch/installation.ts'
import { digest } from '../../export/digest.ts'
import { AutoMap } from '../auto-map.ts'
import type { SettingsFile } from '../claude-settings.ts'
import { Refusal } from '../errors.ts'
import { configFolder } from '../folders.ts'
import type { Home } from '../history/homes.ts'
import { repositoryAt } from '../history/repository.ts'
import { saveFile } from '../save-file.ts'
import { claudeState, textOf } from './claude-files.ts'
import { type DataFolder, pluginsData } from './evidence/data-folders.ts'
import type { Item, Items } from './items.ts'
import type { Setup } from './setup.ts'

export type Resource = Record<string, string>

/** `all` changes with any option that bears on the names that are sent. `shown` lists the kinds that may be withheld. */
export type Naming = { all: string; shown: string[] }

export type Senders = {
  of(item: Item): Resource
  naming: Naming
  /** Whether the present options allow every name in a batch that was made earlier. */
  allows(batch: { resource: Resource; naming: Naming }): boolean
}

/** What a dry run shows for an anonymous user that the first real run will make. */
const NOT_YET_MADE = '(a new random id)'

/** Makes the seed where the mod will look for it, so that both send as one anonymous user. */
export function makeSeed(files: readonly SettingsFile[]): string {
  const enabled = files.flatMap(({ settings }) => Object.keys(settings.enabledPlugins ?? {}))
  const id = [...enabled, ...Object.keys(claudeState(configFolder()).pluginUsage ?? {})].find(isTurnmeter)
  const folder = join(pluginsData(configFolder()), (id ?? 'turnmeter@turnmeter').replace(/[^\w-]/g, '-'))
  const [path, draft] = [join(folder, 'seed'), join(folder, `.draft-${process.pid}-seed`)]
  try {
    saveFile(draft, [Buffer.from(randomUUID())])
    // A session that starts now may be first.
    if (!existsSync(path)) linkSync(draft, path)
    rmSync(draft)
  } catch (error) {
    throw new Refusal(
      `${path} cannot be written (${(error as NodeJS.ErrnoException).code}). Check its folder's rights.`,
    )
  }
  const seed = textOf(path) ?? ''
  if (!SEED.test(seed)) throw new Refusal(`${path} is damaged. Start Claude Code once, and the mod makes a new one.`)
  return seed
}

export function seedIn(folders: readonly DataFolder[]): string | undefined {
  return folders.find(({ seed }) => seed)?.seed?.text
}

/** Of a repository that is gone only the name is known, so no rule in `repositoryOwners` that has a server fits it. */
function repositoryOf(project: string, homes: readonly Home[]): Repository | null {
  const found = existsSync(project) ? repositoryAt(project) : undefined
  if (found) return { root: found.root, remote: found.remote ?? null }
  const own = homes.filter((home) => home.project === project && home.isRepository)
  const name = own.find(({ repository }) => repository)?.repository
  return own.length === 0 ? null : { root: project, remote: name?.includes('/') ? `unknown.invalid:${name}` : null }
}

export async function sendersOf(
  { describe, options }: Setup,
  seed: string | undefined,
  homes: readonly Home[],
  { firstPlan, loops }: Items,
): Promise<Senders> {
  const anonymous = seed === undefined ? NOT_YET_MADE : await anonymousUser(seed)
  const usual = describe(anonymous, 'none')
  // Not the mod's instance: no stamp can then meet a live one, and the series limit is counted apart.
  const own = { 'service.instance.id': await digest(32, 'backfill', seed, hostname(), usual.user), backfill: 'true' }
  const resources = new AutoMap((project: string) => {
    const repository = options.repository === true ? repositoryOf(project, homes) : null
    return new AutoMap((plan: PlanUse): Resource => ({ ...describe(anonymous, plan, repository), ...own }))
  })
  const { 'service.version': _, ...names } = usual
  const { repository, repositoryOwners, maskNames, agentIds, sessionIds } = options
  const all = hash(JSON.stringify([names, repository, repositoryOwners, maskNames, agentIds, sessionIds])).toString(36)
  const kinds = {
    user: usual.user !== anonymous,
    names: maskNames !== true,
    agentIds: agentIds !== false,
    sessionIds: sessionIds === true,
  }
  const shown = Object.entries(kinds).flatMap(([kind, isShown]) => (isShown ? [kind] : []))
  const repositories = new Set([...loops].map(({ project }) => resources.of(project).of('none').repository))
  return {
    of({ loop, request }) {
      // Only the journal says how a request stood with a plan. The others are taken to be as its earliest.
      const likely = firstPlan === 'none' ? 'none' : request?.isFast ? 'overage' : 'included'
      return resources.of(loop.project).of(request?.plan ?? likely)
    },
    naming: { all, shown },
    allows: ({ resource, naming }) =>
      naming.shown.every((kind) => shown.includes(kind)) &&
      (!resource.repository || repositories.has(resource.repository)),
  }
}
