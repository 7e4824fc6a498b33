/** Release 0.1.0 queued in the collector, whose file nothing else can read. An upgrade waits until that is empty. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { compose } from './compose.ts'
import { readSettings } from './settings.ts'

function queuedBytes(deploy: string): number {
  const wget = ['/var/lib/otelcol/wget', '-Y', 'off', '-qO-', 'http://127.0.0.1:8888/metrics']
  try {
    const metrics = compose(deploy, readSettings(deploy), ['exec', '-T', 'collector', ...wget], { stdio: 'pipe' })
    return Number(/^otelcol_exporter_queue_size\{.*\} (.+)/m.exec(metrics)?.[1] ?? 0)
  } catch {
    // A collector that is stopped cannot be asked.
    return 0
  }
}

export function checkReleasedQueue(deploy: string): void {
  const isUpgrade = existsSync(join(deploy, 'local/collector')) && !existsSync(join(deploy, 'local/forwarder'))
  const bytes = isUpgrade ? queuedBytes(deploy) : 0
  if (bytes === 0) return
  throw new Error(
    `The running collector still holds ${bytes} bytes for the store, which this upgrade would lose. Run "up" again once ` +
      'the store has taken them. To give them up, run "docker compose stop collector" in deploy/ first.',
  )
}
