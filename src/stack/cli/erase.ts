/** Erases a person from the stack: shows what goes, asks, runs the eraser on each volume, and checks. */
import { isConfirmed } from '../../cli/confirm.ts'
import { dollars, plural } from '../../core/format/numbers.ts'
import { messageOf, printable } from '../../core/format/text.ts'
import { WORK_FOLDER } from '../eraser/erase-store.ts'
import { ALL_TIME, type Api, Person, type Rows, SHARED_USERS } from '../eraser/person.ts'
import { series, sumOver } from '../promql.ts'
import { askInside, compose, inPrometheusVolume } from './compose.ts'
import { readSettingsAfterUp, type Settings } from './settings.ts'
import { prepare, start } from './up.ts'

function outOfReach({ STORE_URL }: Settings): string {
  return [
    'This does not reach:',
    ...(STORE_URL ? [`  the store at ${new URL(STORE_URL).host}, WHICH HOLDS YOUR DATA: erase them there too`] : []),
    '  backups: restoring one brings them back, so make a new one and delete the older ones',
    '  any other store, and files exported from this one',
    "  alerts that were delivered, silences, and Alertmanager's log of notifications, which lasts 5 days",
    "  the queue file that release 0.1.0 left in the collector's volume: see docs/people.md",
    '  their machines: one that goes on sending, or holds undelivered data, adds them again',
  ].join('\n')
}

function prometheusOf(deploy: string, settings: Settings): Api {
  return async (path, parameters = []) => {
    const url = `http://127.0.0.1:9090/api/v1/${path}?${new URLSearchParams(parameters as [string, string][])}`
    return JSON.parse(askInside(deploy, settings, 'prometheus', url)).data
  }
}

/** What is stored under one name, or undefined for nothing. */
async function describe(api: Api, name: string): Promise<string | undefined> {
  const person = new Person([name])
  const users = await person.valuesOf(api, 'user')
  if (users.length === 0) return undefined
  const teams = await person.valuesOf(api, 'team')
  const sums = person.matchers.map((matchers) => sumOver(series('cost', matchers), ALL_TIME, ['user']))
  const { result } = await api<Rows>('query', [['query', `sum(${sums.join(' or ')})`]])
  return [
    `user ${users.join(' and ')}`,
    ...(teams.length > 0 ? [`team ${teams.join(' and ')}`] : []),
    plural((await person.valuesOf(api, 'instance')).length, 'installation'),
    `${dollars(Number(result[0]?.value[1] ?? 0))} of cost`,
  ].join(', ')
}

/** An alert about a person has their user and no installation, so erasing by installation alone would leave it. */
async function checkUsersNamed(api: Api, person: Person): Promise<void> {
  const users = await person.valuesOf(api, 'user')
  const unnamed = users.filter((user) => !SHARED_USERS.includes(user) && !person.owns(user))
  if (unnamed.length > 0) {
    throw new Error(printable(`Nothing was erased. Name the user of each installation too: ${unnamed.join(', ')}`))
  }
}

async function carryOut(deploy: string, settings: Settings, person: Person): Promise<void> {
  const run = (service: string): string =>
    compose(deploy, settings, ['run', '--rm', '--no-deps', '-T', service], {
      stdio: ['pipe', 'inherit', 'inherit'],
      input: JSON.stringify(person.names),
    })
  compose(deploy, settings, ['stop', 'forwarder', 'prometheus'])
  // The eraser's image has Node, and needs Prometheus's program too.
  compose(deploy, settings, inPrometheusVolume(`mkdir -p ${WORK_FOLDER} && cp -f /bin/prometheus ${WORK_FOLDER}/`))
  run('erase-shelves')
  run('erase-store')
  // The forwarder stays stopped, so that a machine that is still sending is not taken for a failure.
  compose(deploy, settings, ['up', '--detach', '--wait', 'prometheus'])
  await person.checkGoneFrom(prometheusOf(deploy, settings))
}

export async function erase(deploy: string, names: string[], options: { yes?: true; force?: true }): Promise<void> {
  const person = new Person(names)
  const settings = readSettingsAfterUp(deploy)
  // An erase that was cut short can have left it stopped.
  compose(deploy, settings, ['up', '--detach', '--wait', 'prometheus'])
  let isAnyFound = false
  for (const name of names) {
    const found = await describe(prometheusOf(deploy, settings), name)
    isAnyFound ||= found !== undefined
    console.log(printable(`${name}: ${found ?? "nothing in the stack's Prometheus"}`))
  }
  await checkUsersNamed(prometheusOf(deploy, settings), person)
  const isUnfinished = (): boolean =>
    compose(deploy, settings, inPrometheusVolume('ls -A'), { stdio: 'pipe' }).split('\n').includes(WORK_FOLDER)
  if (!isAnyFound && !options.force && !settings.STORE_URL && !isUnfinished()) {
    throw new Error('Nothing was erased. Check the spelling, or add --force to look through the files all the same.')
  }
  console.log(`\nAll of their points go, and totals fall by their share. Meanwhile the stack takes and shows no data.`)
  console.log(`${outOfReach(settings)}\n`)
  if (!options.yes && !(await isConfirmed('Erase them for good?'))) throw new Error('Nothing was erased.')

  prepare(deploy)
  // Ctrl-C ends the step that is running, and the stack is then started again.
  process.on('SIGINT', () => {})
  try {
    await carryOut(deploy, settings, person)
  } catch (error) {
    // Said at once, since the start may fail too.
    console.error(`FAILED: ${messageOf(error)}`)
    throw new Error("They are NOT erased, or not wholly. Everyone else's data is whole. Run the same command again.")
  } finally {
    // New containers have new logs. The forwarder's can name a sender.
    start(deploy, settings)
  }
  // The exit code must not tell a script that they are gone.
  if (settings.STORE_URL) {
    const { host } = new URL(settings.STORE_URL)
    const selectors = person.matchers.map((matchers) => `  {${matchers}}`).join('\n')
    throw new Error(`They are gone from the stack, but NOT from the store at ${host}. There, delete:\n${selectors}`)
  }
  console.log("Erased. Neither Prometheus's answers, nor its files, nor the forwarder's have anything of theirs.")
}
