// Keeps the spend folder small. Any number of sessions may do this at once, or stop halfway.
import { DAY_MS } from '../../core/time.ts'
import type { Host } from '../host.ts'
import { figurePath, readFigures } from './account.ts'
import { dayOf, monthOf } from './spending.ts'

/** A change of time zone can bring back yesterday, but no earlier day. */
const FOLD_AFTER_MS = 2 * DAY_MS
/** Longer than Claude Code keeps a session that could be resumed, unless that is raised. */
const KEEP_MS = 40 * DAY_MS

async function removeAll(host: Host, path: string): Promise<void> {
  for (const { name } of await host.files.list(path).catch(() => [])) await removeAll(host, `${path}/${name}`)
  await host.files.remove(path).catch(() => {})
}

export async function tidy(host: Host, root: string): Promise<void> {
  const now = host.now()
  const month = `${root}/${monthOf(now)}`
  const figures = await readFigures(host, month)
  const over = [...figures.keys()].filter(
    (day) => /^\d\d$/.test(day) && `${monthOf(now)}/${day}` <= dayOf(now - FOLD_AFTER_MS),
  )
  // Every figure first, since they are what saves time.
  for (const day of over.filter((name) => !figures.has(`day_${name}`))) {
    const spent = [...(await readFigures(host, `${month}/${day}`))].filter(([key]) => key.startsWith('spent_'))
    await host.files.write(
      figurePath(
        month,
        `day_${day}`,
        spent.reduce((sum, [, usd]) => sum + usd, 0),
      ),
      '',
    )
  }
  for (const day of over) await removeAll(host, `${month}/${day}`)

  for (const name of (await readFigures(host, root)).keys()) {
    if (/^\d{4}-\d\d$/.test(name) && name < monthOf(now - KEEP_MS)) await removeAll(host, `${root}/${name}`)
  }
  for (const name of (await readFigures(host, `${root}/sessions`)).keys()) {
    const files = await host.files.list(`${root}/sessions/${name}`).catch(() => [])
    if (files.length > 0 && files.every(({ mtimeMs }) => mtimeMs < now - KEEP_MS))
      await removeAll(host, `${root}/sessions/${name}`)
  }
}
