import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from './claude.ts'
import { DEPLOY } from './compose.ts'
import { native } from './native.ts'
import { freePort } from './ports.ts'
import { program } from './programs.ts'

/** VictoriaMetrics, with the flags that its collector settings list. Answers the options for a stack that writes to it. */
export async function startVictoria(t, change = (flags) => flags) {
  let store
  t.after(() => store.kill())
  const flags = readFileSync(join(DEPLOY, 'collector/stores/victoriametrics.yaml'), 'utf8').match(/(?<=^# +)-\S+/gm)
  const address = `127.0.0.1:${await freePort()}`
  const own = [`-httpListenAddr=${address}`, `-storageDataPath=${scratchFolder(t)}`]
  store = native(await program('victoria-metrics'), [...change(flags), ...own], {}, `http://${address}/health`)
  await store.start()
  return { settings: { STORE: 'victoriametrics', STORE_URL: `${store.url}/opentelemetry` }, queryUrl: store.url }
}
