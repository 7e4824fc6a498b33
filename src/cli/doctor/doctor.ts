import { existsSync } from 'node:fs'
import { createColors } from 'picocolors'
import { plural } from '../../core/format/numbers.ts'
import { messageOf, printable } from '../../core/format/text.ts'
import type { Destination } from '../../core/settings/destination.ts'
import { type Complain, cleanText } from '../../core/settings/options.ts'
import { printJson, skippedNotes } from '../answer.ts'
import { loadOptions, readHistory } from '../ask.ts'
import { optionsIn, readSettings, readSettingsFile, type SettingsFile, variablesIn } from '../claude-settings.ts'
import { EXIT } from '../errors.ts'
import { EVERYTHING } from '../history/filter.ts'
import { wrap } from '../report/output/terminal.ts'
import { Totals } from '../report/totals.ts'
import { terminal } from '../streams.ts'
import { backlogFindings, exportSeenByMod, readSpools, testExport } from './check-export.ts'
import { checkMod, type ModCheck } from './check-mod.ts'
import { guardFindings, rolloutFindings } from './check-policy.ts'
import { checkSettings } from './check-settings.ts'
import { hasStoredHeaders } from './claude.ts'
import { complaint, type Finding, note, ok, problem } from './finding.ts'

/** Node ignores a proxy, and runs no headers helper, and can neither read a stored header nor take a certificate that only a settings file names. */
async function needsMod(files: readonly SettingsFile[], { id, isLoaded }: ModCheck): Promise<boolean> {
  const { endpoint, headers } = optionsIn(files)
  const { HTTPS_PROXY, https_proxy, HTTP_PROXY, http_proxy, ...rest } = variablesIn(files)
  const hasOwnTls = rest.CLAUDE_CODE_CLIENT_CERT || rest.NODE_EXTRA_CA_CERTS !== process.env.NODE_EXTRA_CA_CERTS
  const hasHelper = !cleanText(endpoint) && files.some(({ settings }) => settings.otelHeadersHelper)
  if (isLoaded && (hasHelper || HTTPS_PROXY || https_proxy || HTTP_PROXY || http_proxy || hasOwnTls)) return true
  return id !== undefined && cleanText(endpoint) !== undefined && !cleanText(headers) && hasStoredHeaders(id)
}

async function checkExport(
  files: readonly SettingsFile[],
  mod: ModCheck,
  destination?: Destination,
): Promise<Finding[]> {
  const faults: Finding[] = []
  const spools = await readSpools().catch((error) => {
    faults.push(problem('Backlog', `The spool cannot be read: ${messageOf(error)}`, 'Check the rights of that folder.'))
    return []
  })
  const backlog = faults.length > 0 ? faults : backlogFindings(destination, spools)
  if (!destination) {
    const fix = "To export, set turnmeter's endpoint option in /config."
    return [note('Export', 'There is no destination, so nothing leaves this machine.', fix), ...backlog]
  }
  return [
    (await needsMod(files, mod)) ? exportSeenByMod(destination, spools) : await testExport(destination),
    ...backlog,
  ]
}

/** Without the index, every byte of the history is checked. */
async function checkHistory(files: readonly SettingsFile[]): Promise<Finding[]> {
  const options = { ...loadOptions(files, () => {}), index: undefined }
  const history = await readHistory(options)
  const { requests } = new Totals(history.sums(EVERYTHING)).spend
  const folders = options.roots.map(({ path }) => path).filter((path, index) => index === 0 || existsSync(path))
  const text = `${plural(requests, 'request')} from ${folders.join(', ')}`
  const fix = 'If Claude Code keeps its files elsewhere, set CLAUDE_CONFIG_DIR.'
  const off = note('History', 'It is off, so totals shrink as Claude Code deletes transcripts.')
  return [
    requests > 0 ? ok('Transcripts', text) : note('Transcripts', text, fix),
    options.cacheInstead ? off : ok('History', `Kept in ${options.folder}`),
    ...skippedNotes(history.skipped).map((line) => note('History', line)),
  ]
}

function draw(findings: Finding[], problems: number): string {
  const { columns, hasColor } = terminal()
  const { bold, green, yellow, red } = createColors(hasColor)
  const paint = { ok: green, note: yellow, problem: red }
  const [statusWidth, topicWidth] = ['problem '.length, 'Claude Code  '.length]
  const margin = ' '.repeat(statusWidth + topicWidth)
  const lines = findings.map(({ status, topic, text, fix }) => {
    const words = [text, ...(fix ? [`Fix: ${fix}`] : [])].flatMap((part) =>
      wrap(printable(part), columns - margin.length),
    )
    return paint[status](status.padEnd(statusWidth)) + bold(topic.padEnd(topicWidth)) + words.join(`\n${margin}`)
  })
  return `${lines.join('\n')}\n\n${problems > 0 ? plural(problems, 'problem') : 'No problems'} found.\n`
}

async function checkMachine(complain: Complain): Promise<Finding[]> {
  const files = readSettings(complain)
  const settings = checkSettings(files, variablesIn(files), complain)
  const mod = await checkMod(files)
  return [
    ...mod.findings,
    ...settings.findings,
    ...(await checkExport(files, mod, settings.destination)),
    ...(await checkHistory(files)),
  ]
}

/** A managed settings file, before it is rolled out. Nothing of this machine's own settings counts. */
async function checkFile(path: string, complain: Complain): Promise<Finding[]> {
  if (!existsSync(path)) return [problem('Settings', `${path} does not exist.`, 'Name a managed settings file.')]
  const files = readSettingsFile(path, true, complain)
  if (files.length === 0) return []
  const { findings, destination } = checkSettings(files, {}, complain)
  const tested = destination ? [await testExport(destination)] : []
  return [...guardFindings(files), ...files.flatMap(rolloutFindings), ...findings, ...tested]
}

export async function doctor(path: string | undefined, options: { json?: boolean }): Promise<void> {
  const complaints: Finding[] = []
  const complain = (text: string): void => void complaints.push(complaint(text))
  const findings = await (path === undefined ? checkMachine(complain) : checkFile(path, complain))
  findings.splice(findings.findLastIndex(({ topic }) => topic === 'Settings') + 1, 0, ...complaints)
  const problems = findings.filter(({ status }) => status === 'problem').length
  if (problems > 0) process.exitCode = EXIT.failed
  if (options.json) printJson({ problems, findings })
  else process.stdout.write(draw(findings, problems))
}
