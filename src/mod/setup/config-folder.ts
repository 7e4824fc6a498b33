import type { Host } from '../host.ts'

/** Claude Code's config folder, which is the one above the transcripts. It is asked for until it is found. */
export function configFolderOf(host: Host): () => Promise<string> {
  let known: string | undefined
  return async () => {
    known ??= /^(.+)[\\/]projects[\\/][^\\/]+[\\/][^\\/]+$/.exec(await host.transcriptPath())?.[1]
    known ??= /^(.+)[\\/]plugins[\\/]data[\\/]/.exec(await host.dataFolder())?.[1]
    if (known === undefined) throw new Error("Claude Code's config folder is not known")
    return known
  }
}
