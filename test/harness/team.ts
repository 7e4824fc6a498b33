import { machine } from './claude.ts'
import { assertAllBilled } from './conversation.ts'
import { eventually } from './eventually.ts'
import { startRelay } from './relay.ts'
import { startStack } from './stack.ts'

/** Every request is billed differently, so that one lost and one doubled cannot cancel out. */
export function varied() {
  let count = 0
  return () => {
    count++
    return { usage: { input: 100 + count, output: 7 * count, read: 50_000 + count ** 2, write: 1000 + 3 * count } }
  }
}

/** A machine that exports to the real stack; with `isRelayed`, through a relay that can fail. */
export async function team(t, { isRelayed, stack: stackOptions, ...setup } = {}) {
  const stack = await startStack(t, stackOptions)
  const relay = isRelayed && (await startRelay(t, stack.endpoint))
  const options = { ...stack.destination, ...(relay && { endpoint: relay.url }) }
  const dev = await machine(t, { script: varied(), options, ...setup })
  /** Waits until Prometheus holds exactly what the scripted API billed. */
  const isExact = () => eventually(() => assertAllBilled(dev.api, stack.total))
  return { stack, relay, dev, options, isExact }
}
