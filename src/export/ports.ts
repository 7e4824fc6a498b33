/** What export needs of the world. The mod answers with `$`, and the command with Node. */

export type FileEntry = { name: string; size: number; mtimeMs: number }

export type Files = {
  read(path: string): Promise<string>
  /** Creates missing folders. A reader can see the file half written. */
  write(path: string, text: string): Promise<void>
  list(folder: string): Promise<FileEntry[]>
  /** Removes a file, or a folder that is empty. */
  remove(path: string): Promise<void>
}

export type VersionedFiles = Files & {
  /** A number that changes when the file does. Rejects when there is no file. */
  version(path: string): Promise<number>
  /** Writes only while the file stands at `version`, where 0 means absent. */
  writeIf(path: string, text: string, version: number): Promise<boolean>
  /** Replaces `to` in one step. */
  rename(from: string, to: string): Promise<void>
}

export type Reply = { status: number; headers: Record<string, string>; text: string }

/** Posts without following redirects, and rejects when no reply came. */
export type Post = (
  url: string,
  headers: Record<string, string>,
  body: string | Uint8Array,
  timeoutMs: number,
) => Promise<Reply>

/** Answers what the program printed, or '' if it failed. */
export type Run = (argv: string[], timeoutMs?: number) => Promise<string>

export type Clock = {
  now(): number
  after(ms: number, callback: () => void): { cancel(): void }
}

export function isMissing(error: unknown): boolean {
  return /ENOENT/.test(String(error))
}

export function sleep(clock: Clock, ms: number): Promise<void> {
  return new Promise((resolve) => clock.after(ms, resolve))
}

/** Answers undefined once `ms` have passed. The work itself goes on. */
export function within<T>(clock: Clock, ms: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = clock.after(Math.max(0, ms), () => resolve(undefined))
    work.then(resolve, reject).finally(() => timer.cancel())
  })
}
