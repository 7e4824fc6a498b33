// Runs the collector, the forwarder, Prometheus and Alertmanager natively from deploy/ until it is stopped. Their data goes with them.
import { checkSettings, SETTING_NAMES } from '../../src/stack/cli/settings.ts'
import { DEPLOY } from '../harness/compose.ts'
import { scoped } from '../harness/scoped.ts'
import { startStack } from '../harness/stack.ts'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']
const stopped = new Promise((resolve) => {
  for (const signal of SIGNALS) process.on(signal, resolve)
  // npm's shell does not pass a signal on, so its going is one too.
  const { ppid } = process
  setInterval(() => !isAlive(ppid) && resolve(), 250).unref()
})

function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

try {
  const given = Object.fromEntries(SETTING_NAMES.map((name) => [name, process.env[name]]))
  const settings = checkSettings(given, DEPLOY, 'the environment')
  await scoped(async (t) => {
    const ports = settings.INGEST_PORT ? { 4318: settings.INGEST_PORT } : {}
    const stack = await startStack(t, { alertmanager: true, settings, ports, queryUrl: settings.QUERY_URL })
    const { endpoint, token, queryUrl } = stack
    console.log(JSON.stringify({ endpoint, token, queryUrl }))
    const servers = ['collector', 'forwarder', 'prometheus', 'alertmanager']
    const failed = await Promise.race([
      stopped.then(() => {}),
      ...servers.map((name) => stack[name].exited().then(() => name)),
    ])
    if (failed) throw new Error(`${failed} has stopped:\n${stack[failed].log.slice(-2000)}`)
  })
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
