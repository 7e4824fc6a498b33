// A stand-in for `docker`, by which the stack command stops and starts a native stack, and runs its one-off services.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { scratchFolder, writeFiles } from './claude.ts'
import { composeServices, layOut } from './compose.ts'
import { program } from './programs.ts'
import { serve } from './serve.ts'
import { stackClone } from './stack-command.ts'

const client = (url) => `#!${process.execPath}
const args = process.argv.slice(3)
const input = args.at(-1).startsWith('erase-') ? require('node:fs').readFileSync(0, 'utf8') : ''
fetch('${url}', { method: 'POST', body: JSON.stringify({ args, input }) }).then(async (reply) => {
  const { code, stdout = '', stderr = '' } = await reply.json()
  process.stdout.write(stdout)
  process.stderr.write(stderr)
  process.exitCode = code ?? 137
})
`

/**
 * The stack command for `stack`, as `stackClone` gives it. Set `wrap(service, command)` to change what a one-off
 * service runs.
 */
export async function commandFor(t, stack, settings = {}) {
  const all = { INGEST_TOKEN: stack.token, GRAFANA_PASSWORD: 'unused', GRAFANA_SECRET_KEY: 'unused', ...settings }
  const services = composeServices(all, stack.project)
  const laidOut = (name) => layOut(services[name], stack.project, stack.ports)
  const binary = await program('prometheus')

  async function runInside(service, command, input) {
    const [file, ...args] = admin.wrap(service, command)
    const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter)
    // A group of its own, which ends together as a container's processes do.
    const child = spawn(file, args, { env: { PATH }, detached: true })
    const kill = () => child.exitCode === null && !child.signalCode && process.kill(-child.pid, 'SIGKILL')
    t.after(kill)
    child.stdin.on('error', () => {}).end(input)
    const [[code], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)])
    return { code, stdout, stderr }
  }

  async function answer({ args: [verb, ...args], input }) {
    const [service, ...rest] = args.slice(args.findIndex((arg) => arg in services))
    if (verb === 'exec') return runInside(service, ['busybox', ...rest.map(laidOut(service).translate)])
    if (verb === 'run' && rest.length === 0) return runInside(service, laidOut(service).args, input)
    if (verb === 'run') {
      const script = laidOut(service).translate(rest.at(-1)).replace('/bin/prometheus', binary)
      return runInside(service, ['busybox', 'sh', '-c', script])
    }
    const named = args.filter((arg) => arg in services)
    for (const server of (named.length > 0 ? named : ['prometheus', 'forwarder']).map((name) => stack[name])) {
      if (verb === 'stop' || args.includes('--force-recreate')) await server.kill('SIGTERM')
      if (verb === 'up' && !server.isRunning()) await server.start()
    }
    return { code: 0 }
  }

  const server = await serve(async (_, response, body) => {
    const outcome = await answer(JSON.parse(body)).catch(({ message }) => ({ code: 1, stderr: message }))
    response.end(JSON.stringify(outcome))
  })
  t.after(server.close)
  const folder = writeFiles(scratchFolder(t), { docker: client(server.url) })
  chmodSync(join(folder, 'docker'), 0o755)
  const admin = { ...stackClone(t, { PATH: folder }), runInside, laidOut, wrap: (_, command) => command }
  const lines = Object.entries(all).map((pair) => pair.join('='))
  writeFiles(admin.deploy, { '.env': lines.join('\n') })
  return admin
}
