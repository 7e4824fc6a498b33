import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import type { IncomingHttpHeaders } from 'node:http'
import { join } from 'node:path'

/** These describe the collector's own request. */
const OWN = /^(host|connection|accept-encoding|transfer-encoding|user-agent|traceparent|content-.*)$/

/**
 * The headers for the store. An admin adds them, such as a tenant, to the collector's exporter, so they come with its
 * posts. They are saved, since the queue must be sent after a start without waiting for a post.
 */
export class StoreHeaders {
  private readonly path: string
  private saved: string

  constructor(
    dataFolder: string,
    private readonly authorization: string | undefined,
  ) {
    this.path = join(dataFolder, 'headers-v1.json')
    this.saved = existsSync(this.path) ? readFileSync(this.path, 'utf8') : '{}'
  }

  get all(): IncomingHttpHeaders {
    return { ...JSON.parse(this.saved), ...(this.authorization && { authorization: this.authorization }) }
  }

  learnFrom(post: IncomingHttpHeaders): void {
    const isNew = ([name, value]: [string, unknown]): boolean =>
      !!value && !OWN.test(name) && value !== this.authorization
    const text = JSON.stringify(Object.fromEntries(Object.entries(post).filter(isNew)))
    if (text === this.saved) return
    writeFileSync(`${this.path}.draft`, text, { mode: 0o600, flush: true })
    renameSync(`${this.path}.draft`, this.path)
    this.saved = text
  }
}
