import { type VersionedFiles, within } from '../../export/ports.ts'
import type { Host } from '../host.ts'

const WAIT_MS = 1000
const STAND_IN = "Claude Code's plugins/data folder"

/**
 * The host makes the data folder before it names it, which a slow disk can hold up and a read-only one refuse.
 * Export then starts without the name, and each file call waits for it or fails as it did.
 */
export async function dataFolderOf(host: Host): Promise<{ dataFolder: string; files: VersionedFiles }> {
  const named = host.dataFolder()
  const dataFolder = await within(host, WAIT_MS, named).catch(() => undefined)
  if (dataFolder) return { dataFolder, files: host.files }
  const real = async (path: string): Promise<string> => (await named) + path.slice(STAND_IN.length)
  const files: VersionedFiles = {
    read: async (path) => host.files.read(await real(path)),
    write: async (path, text) => host.files.write(await real(path), text),
    list: async (path) => host.files.list(await real(path)),
    remove: async (path) => host.files.remove(await real(path)),
    version: async (path) => host.files.version(await real(path)),
    writeIf: async (path, text, version) => host.files.writeIf(await real(path), text, version),
    rename: async (from, to) => host.files.rename(await real(from), await real(to)),
  }
  return { dataFolder: STAND_IN, files }
}
