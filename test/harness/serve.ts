import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'

/** An HTTP server on loopback. The handler also gets the request's whole body. */
export async function serve(handler, port = 0) {
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined)
    if (body) await handler(request, response, body)
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections())
  return { server, port: server.address().port, url: `http://127.0.0.1:${server.address().port}`, close }
}
