// The stack's Prometheus has no published port, so it is asked from inside the forwarder's container, which has Node.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { Refusal } from '../../errors.ts'
import { type HttpReply, send, type Transport } from './send.ts'

/** Makes each request that it reads, side by side. They come on standard input, so that `ps` shows no token. */
const relay = (): string => `const send = ${send}
require('node:readline').createInterface({ input: process.stdin })
  .on('line', async (line) => {
    const { id, request } = JSON.parse(line)
    process.stdout.write(JSON.stringify({ id, reply: await send(request) }) + '\\n')
  })
  .on('close', () => process.exit())`

/** What Docker may take to start the relay, on top of a query's own time. */
const START_MS = 10_000

/** `isOwnPrometheus` keeps the requests off Docker's proxy, which cannot reach the stack's own services. */
export function stackTransport(deploy: string, isOwnPrometheus: boolean): Transport {
  const noProxy = isOwnPrometheus ? ['-e', 'NO_PROXY=*', '-e', 'no_proxy=*'] : []
  const child = spawn('docker', ['compose', 'exec', '-T', ...noProxy, 'forwarder', 'node', '-e', relay()], {
    cwd: deploy,
  })
  const waiting: Array<(reply: HttpReply) => void> = []
  let complaints = ''
  child.stderr.on('data', (text) => (complaints += text))
  // Its exit says why it stopped reading.
  child.stdin.on('error', () => {})
  createInterface({ input: child.stdout }).on('line', (line) => {
    try {
      const { id, reply } = JSON.parse(line)
      waiting[id]?.(reply)
    } catch {
      // Docker's own words, or a reply that was cut off by the relay's end.
      complaints += line.slice(0, 200)
    }
  })

  const ended = new Promise<never>((_, reject) => {
    child.on('error', ({ code }: NodeJS.ErrnoException) =>
      reject(new Refusal(`Docker could not be run (${code}). Install it, or give a store's address with --url.`)),
    )
    child.on('close', () => {
      const said = complaints.trim().split('\n').at(-1) || 'it ended without a word'
      reject(
        new Refusal(`"docker compose exec" failed in ${deploy}: ${said}. Is the stack up, and may you use Docker?`),
      )
    })
  })
  ended.catch(() => {})

  return {
    send(request) {
      const reply = new Promise<HttpReply>((resolve) => {
        child.stdin.write(`${JSON.stringify({ id: waiting.push(resolve) - 1, request })}\n`)
        setTimeout(resolve, request.timeoutMs + START_MS, { failure: 'timeout' }).unref()
      })
      return Promise.race([reply, ended])
    },
    close() {
      child.stdin.end()
      child.kill()
      // Docker's Compose plugin may outlive it, and would hold these open.
      child.stdout.destroy()
      child.stderr.destroy()
    },
  }
}
