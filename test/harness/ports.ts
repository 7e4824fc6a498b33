// Ports for servers that must be told theirs, and for addresses at which nothing may answer.
import { randomInt } from 'node:crypto'
import { serve } from './serve.ts'

// Both ranges lie below 32768, where the system starts to give ports to other tests' servers and connections.
const FIRST = 10_000
const COUNT = 10_000

/**
 * A loopback port on which nothing listens, and which no other test gets while this process lives. The claim is a
 * listener on the port `COUNT` higher.
 */
export async function freePort() {
  for (;;) {
    const port = FIRST + randomInt(COUNT)
    try {
      const claim = await serve(() => {}, port + COUNT)
      claim.server.unref()
      await (await serve(() => {}, port)).close()
      return port
    } catch (error) {
      if (error.code !== 'EADDRINUSE') throw error
    }
  }
}

export async function freePorts(names) {
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await freePort()])))
}
