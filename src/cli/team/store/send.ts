// One HTTP request to the store, as plain data, so that it can also be made from inside a container.

export type HttpRequest = { url: string; headers: Record<string, string>; body?: string | undefined; timeoutMs: number }

/** `failure` is `timeout`, `too large`, or the system's words for why there is no reply. */
export type HttpReply = { status: number; text: string } | { failure: string }

export type Transport = {
  send(request: HttpRequest): Promise<HttpReply>
  /** Gives up whatever is still under way. */
  close(): void
}

/**
 * Posts if there is a body. A redirect is not followed, as the token would go with it.
 * in-stack.ts runs this function's own source in a container, so it may use nothing but Node's globals.
 */
export async function send(
  { url, headers, body, timeoutMs }: HttpRequest,
  stop = new AbortController(),
): Promise<HttpReply> {
  const mostBytes = 256 * 2 ** 20
  const timer = setTimeout(() => stop.abort('timeout'), timeoutMs)
  try {
    const init = { method: body ? 'POST' : 'GET', headers, body, signal: stop.signal }
    const response = await fetch(url, { ...init, redirect: 'manual' })
    const chunks: Uint8Array[] = []
    let bytes = 0
    for await (const chunk of response.body ?? []) {
      bytes += chunk.length
      if (bytes > mostBytes) return { failure: 'too large' }
      chunks.push(chunk)
    }
    return { status: response.status, text: Buffer.concat(chunks).toString() }
  } catch (error) {
    const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException }
    return { failure: stop.signal.reason === 'timeout' ? 'timeout' : (cause?.code ?? cause?.message ?? message) }
  } finally {
    clearTimeout(timer)
  }
}

export function directTransport(): Transport {
  const stops: AbortController[] = []
  return {
    send(request) {
      const stop = new AbortController()
      stops.push(stop)
      return send(request, stop)
    },
    close() {
      for (const stop of stops) stop.abort()
    },
  }
}
