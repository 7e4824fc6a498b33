import { sleep } from '../../export/ports.ts'
import type { Host } from '../host.ts'

const POLL_MS = { first: 20, most: 1000 }

/** Once the result is printed and no more input can come, there is no conversation to ask about. */
function isOver(host: Host): Promise<boolean> {
  return host.agents().then(
    () => false,
    (error) => /no session/.test(`${error}`),
  )
}

/**
 * Makes a headless run fail as it ends, unless `isStopped` no longer holds by then. Claude Code has no way for a mod to
 * do that, but after a SIGTERM it exits with 143, in good order.
 */
export async function failRun(host: Host, isStopped: () => boolean): Promise<void> {
  for (let waitMs = POLL_MS.first; isStopped(); waitMs = Math.min(waitMs * 2, POLL_MS.most)) {
    if (await isOver(host)) {
      await host.run(['/bin/sh', '-c', 'kill -TERM $PPID'])
      // Until the signal has been heard, or the exit would go on with 0.
      return sleep(host, POLL_MS.most)
    }
    await sleep(host, waitMs)
  }
}
