import { open, rename, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'

/** Makes a file's name outlast a power cut. */
export async function syncFolderOf(path: string): Promise<void> {
  const folder = await open(dirname(path))
  await folder.sync().finally(() => folder.close())
}

/** Resolves once the file would outlast a power cut. It appears whole or not at all, in place of any with its name. */
export async function writeDurably(path: string, content: Uint8Array | string): Promise<void> {
  const draft = `${path}.draft`
  await writeFile(draft, content, { flush: true }).catch(async (error) => {
    await rm(draft, { force: true })
    throw error
  })
  await rename(draft, path)
  await syncFolderOf(path)
}
