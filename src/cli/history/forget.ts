import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { JournalPage } from '../../core/journal.ts'
import { configFoldersOf, type Root } from '../roots.ts'
import { saveFile } from '../save-file.ts'
import { Finder, type Skipped } from '../transcripts/files.ts'
import { readJournalPage } from '../transcripts/scan-journal.ts'
import { isForgotten, type Rule, rulesFor } from './store/forgotten.ts'
import { Sources } from './store/sources.ts'
import { Store } from './store/store.ts'

function forgetInPage(path: string, rule: Rule): Skipped[] {
  try {
    const page = readJournalPage(path)
    const rules = rulesFor([rule], { directory: page.directory, project: page.root ?? page.directory })
    const isKept = ({ at }: { at: number }): boolean => !isForgotten(rules, at)
    const left: JournalPage = { ...page, requests: page.requests.filter(isKept), calls: page.calls.filter(isKept) }
    const [before, after] = [page, left].map(({ requests, calls }) => requests.length + calls.length)
    if (after === 0) rmSync(path)
    else if (after !== before) saveFile(path, [Buffer.from(JSON.stringify(left))])
    return []
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    return [{ path, reason: code === undefined ? 'damaged' : 'unsaved', code }]
  }
}

/** The rule comes first, so that a run which is cut short is finished by the next. Answers what could not be cleared. */
export function forgetIn(root: Root, historyFolder: string, rule: Rule): Skipped[] {
  const folder = join(historyFolder, root.id)
  if (!existsSync(root.path) && !existsSync(folder)) return []
  const store = new Store(root, folder)
  store.addRule(rule)
  const sources = new Sources([store])
  for (const segment of store.segments) for (const piece of segment.readAll()) sources.add(piece)
  sources.save('settled')
  const pages = configFoldersOf(root).flatMap((config) => new Finder(0).addJournal(config).found.files)
  return [...store.faults(), ...store.skipped, ...pages.flatMap(({ path }) => forgetInPage(path, rule))]
}
