// One server as a child process, which can be killed and started again.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { eventually } from './eventually.ts'

export function native(binary, args, env, readyUrl) {
  let child
  let closed = Promise.resolve()
  const server = {
    url: new URL(readyUrl).origin,
    log: '',
    pid: undefined,
    isRunning: () => child?.exitCode === null && child.signalCode === null,
    async start() {
      child = spawn(binary, args, { env, stdio: ['ignore', 'pipe', 'pipe'] })
      server.pid = child.pid
      closed = once(child, 'close')
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (server.log += text))
      const isReady = await eventually(async () => {
        if (!server.isRunning()) return false
        const response = await fetch(readyUrl, { signal: AbortSignal.timeout(5000) })
        if (!response.ok) throw new Error(`${binary} is not ready:\n${server.log}`)
        return true
      }, 600_000)
      if (!isReady) throw new Error(`${binary} stopped:\n${await closed.then(() => server.log)}`)
    },
    exited: () => closed,
    async kill(signal = 'SIGKILL') {
      child?.kill(signal)
      if (signal !== 'SIGSTOP' && signal !== 'SIGCONT') await closed
    },
  }
  return server
}
