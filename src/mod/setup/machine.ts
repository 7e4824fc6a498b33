// What tells this machine, or this container, from a copy of its disk.
import type { Variables } from '../../core/settings/options.ts'
import type { Machine } from '../../export/batch/installation.ts'
import { within } from '../../export/ports.ts'
import type { Host } from '../host.ts'

const READ_WAIT_MS = 1000

type Container = { isContainer: boolean; layer: string | undefined; hasOwnHosts: boolean }

/**
 * Containers of one image can match in host name, paths and file times. They differ in the layer that takes their
 * writes, and in the /etc/hosts that their runtime makes for each. `table` is /proc/mounts.
 */
export function containerIn(table: string, dataFolder: string): Container {
  const mounts = table.split('\n').map((line) => {
    const [, point = '', type = '', options] = line.split(' ')
    return { point: point.replaceAll('\\040', ' '), type, options }
  })
  const above = mounts.filter(({ point }) => point === '/' || (point && `${dataFolder}/`.startsWith(`${point}/`)))
  const disk = above.sort((a, b) => a.point.length - b.point.length).at(-1)
  const layer = /overlay|aufs/.test(disk?.type ?? '') ? disk?.options : undefined
  const hasOwnHosts = mounts.some(({ point }) => point === '/etc/hosts')
  return { isContainer: hasOwnHosts || layer !== undefined, layer, hasOwnHosts }
}

/** A Mac takes its host name from whichever network it is on, so it goes by its hardware's id. */
async function macName(host: Host): Promise<string> {
  const listing = await host.run(['/usr/sbin/ioreg', '-rd1', '-c', 'IOPlatformExpertDevice'])
  return /"IOPlatformUUID" = "(.+)"/.exec(listing)?.[1] ?? ''
}

export async function machineOf(host: Host, variables: Variables, dataFolder: Promise<string>): Promise<Machine> {
  const paths = ['sys/kernel/hostname', 'sys/kernel/random/boot_id', 'mounts']
  const reads = Promise.all(paths.map((path) => host.files.read(`/proc/${path}`).catch(() => '')))
  const [linuxName, bootId = '', mounts = ''] = (await within(host, READ_WAIT_MS, reads)) ?? []
  const { isContainer, layer, hasOwnHosts } = containerIn(mounts, await dataFolder)
  const names = [
    linuxName?.trim() || variables.COMPUTERNAME || (await macName(host)),
    // Two servers can number their layers alike.
    layer && `${bootId} ${layer}`,
    hasOwnHosts && (await within(host, READ_WAIT_MS, host.files.version('/etc/hosts')).catch(() => undefined)),
  ]
  return { name: names.filter(Boolean).join(' '), bootId, isContainer }
}
