/** Prometheus's data as one tar file, by way of the tar in its own image. */
import { closeSync, existsSync, openSync, rmSync } from 'node:fs'
import { compose, inPrometheusVolume } from './compose.ts'
import { readSettings } from './settings.ts'
import { prepare, up } from './up.ts'

/** The archive's last entry, which names its format. tar does not always notice that an archive was cut short. */
const END = '.turnmeter-backup-1'

/** Prometheus is stopped meanwhile, so that its files agree. The forwarder's queue holds what arrives. */
export function backup(deploy: string, path: string): void {
  const settings = readSettings(deploy)
  const file = openSync(path, 'wx', 0o600)
  try {
    compose(deploy, settings, ['stop', 'prometheus'])
    compose(deploy, settings, inPrometheusVolume(`touch ${END} && tar -cf - * ${END}`), {
      stdio: ['ignore', file, 'inherit'],
    })
  } catch (error) {
    rmSync(path)
    throw error
  } finally {
    closeSync(file)
    compose(deploy, settings, ['start', 'prometheus'])
  }
  console.log(`Wrote ${path}.`)
}

/** The volume's data is replaced only once the whole archive has been unpacked beside it. */
const RESTORE = `rm -rf .new && mkdir .new && tar -xf - -C .new && test -f .new/${END} && rm -rf ./* && mv .new/* . && rm -r .new`

export function restore(deploy: string, path: string): void {
  if (!existsSync(path)) throw new Error(`${path} does not exist.`)
  const settings = prepare(deploy)
  compose(deploy, settings, ['stop', 'prometheus'])
  const file = openSync(path, 'r')
  try {
    compose(deploy, settings, inPrometheusVolume(RESTORE), { stdio: [file, 'inherit', 'inherit'] })
  } catch (cause) {
    throw new Error(`${path} could not be unpacked as a whole backup. Run "up" to start the stack again.`, { cause })
  } finally {
    closeSync(file)
  }
  up(deploy)
}
