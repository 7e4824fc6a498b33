import { existsSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { EVERYTHING } from '../../src/cli/history/filter.ts'
import { loadHistory } from '../../src/cli/history/load.ts'
import { PriceBook } from '../../src/core/price/price-book.ts'
import { preloading } from './command.ts'

/** The paths of all files under a folder. */
export function filesIn(folder) {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }).map((name) => join(folder, name)) : []
  return paths.filter((path) => statSync(path).isFile()).sort()
}

export const remove = (...paths) => paths.map((path) => rmSync(path, { recursive: true, force: true }))

/** Deletes what Claude Code's cleanup would, and the index. */
export const cleanUp = ({ config, cache }) => remove(join(config, 'projects'), cache)

/** Options for a run that interrupt.cjs disturbs. */
export function interrupted(at, how) {
  const NODE_OPTIONS = preloading('interrupt.cjs')
  return { env: { NODE_OPTIONS, INTERRUPT_AT: `${at}`, INTERRUPT_WITH: how } }
}

/** Loads the history of `config` in this process, keeping it and its index in `own`. */
export function historyIn(config, own, options = {}) {
  return loadHistory({
    roots: [{ path: config, id: 'root', isDesktop: false }],
    folder: join(own, 'history'),
    index: { path: join(own, 'index-test'), key: 'key' },
    pricing: { book: new PriceBook() },
    build: 1,
    ...options,
  })
}

/** Sums in another order differ in their last digit. */
export const rounded = (name, value) => (/usd$/i.test(name) && value ? Number(value.toFixed(9)) : value)

/** Every request and call as text, in an order of their own. */
export function recordsOf(history) {
  const records = []
  history.eachPriced(EVERYTHING, (request) => records.push(JSON.stringify(request, rounded)))
  history.eachCall(EVERYTHING, (call) => records.push(JSON.stringify(call)))
  return records.sort()
}
