// A stand-in for `docker`, by which the stack command stops and starts a native stack, and runs its one-off services.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import { scratchFolder, writeFiles } from './claude.ts'
import { composeServices, layOut } from './compose.ts'
import { program } from './programs.ts'
import { serve } from './serve.ts'
import { stackClone, stackCommandIn } from './stack-command.ts'

/** Input and output travel as base64, since a backup is no text. `fetch` would give up on a long erase. */
const client = (url) => `#!${process.execPath}
const args = process.argv.slice(3)
const input = /^erase-|tar -xf/.test(args.at(-1)) ? require('node:fs').readFileSync(0, 'base64') : ''
require('node:http').request('${url}', { method: 'POST' }, async (reply) => {
  const { code, stdout = '', stderr = '' } = await require('node:stream/consumers').json(reply)
  process.stdout.write(stdout, 'base64')
  process.stderr.write(stderr)
  process.exitCode = code ?? 137
}).end(JSON.stringify({ args, input }))
`

/**
 * The stack command for `stack`, in a new clone with these `settings`, or in `root` with the .env that is there.
 * Set `wrap(service, command)` to change what a one-off service runs.
 */
export async function commandFor(t, stack, { settings, root } = {}) {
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
    const [[code], stdout, stderr] = await Promise.all([once(child, 'close'), buffer(child.stdout), text(child.stderr)])
    return { code, stdout, stderr }
  }

  async function answer([verb, ...args], input) {
    const [service, ...rest] = args.slice(args.findIndex((arg) => arg in services))
    if (verb === 'exec') return runInside(service, ['busybox', ...rest.map(laidOut(service).translate)])
    if (verb === 'run' && rest.length === 0) return runInside(service, laidOut(service).args, input)
    if (verb === 'run') {
      const script = laidOut(service).translate(rest.at(-1)).replace('/bin/prometheus', binary)
      return runInside(service, ['busybox', 'sh', '-c', script], input)
    }
    const named = args.filter((arg) => arg in services)
    for (const server of (named.length > 0 ? named : ['prometheus', 'forwarder']).flatMap(
      (name) => stack[name] ?? [],
    )) {
      if (verb === 'stop' || args.includes('--force-recreate')) await server.kill('SIGTERM')
      if (verb !== 'stop' && !server.isRunning()) await server.start()
    }
    return { code: 0 }
  }

  const server = await serve(async (_, response, body) => {
    const { args, input } = JSON.parse(body)
    const outcome = await answer(args, Buffer.from(input, 'base64')).catch(({ message }) => ({
      code: 1,
      stderr: message,
    }))
    response.end(JSON.stringify({ ...outcome, stdout: outcome.stdout?.toString('base64') }))
  })
  t.after(server.close)
  const folder = writeFiles(scratchFolder(t), { docker: client(server.url) })
  chmodSync(join(folder, 'docker'), 0o755)
  const stackCommand = root ? stackCommandIn(root, { PATH: folder }) : stackClone(t, { PATH: folder })
  const admin = { ...stackCommand, runInside, laidOut, wrap: (_, command) => command }
  if (!root) admin.configure(all)
  return admin
}
