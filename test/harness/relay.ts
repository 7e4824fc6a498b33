import { request as forward } from 'node:http'
import { serve } from './serve.ts'

/**
 * Stands before a real collector or store. `relay.fault` is a status to answer, 'hang' or 'lose reply'; or a function
 * of the response and `{ headers, body }` that answers it, or returns false to let the request through.
 */
export async function startRelay(t, target) {
  const relay = { fault: undefined, faults: 0, passed: 0 }
  const server = await serve(async (request, response, body) => {
    const { fault } = relay
    // The empty export that asks for the time has nothing to lose.
    const isLost = fault === 'lose reply' && body.length > 50
    if (fault && (fault !== 'lose reply' || isLost)) relay.faults++
    if (fault === 'hang') return
    if (typeof fault === 'function' && (await fault(response, { headers: request.headers, body })) !== false) return
    if (typeof fault === 'number') return response.writeHead(fault, { 'retry-after': '1' }).end()
    forward(target + request.url, { method: request.method, headers: request.headers }, (reply) => {
      relay.passed++
      if (isLost) response.destroy()
      else reply.pipe(response.writeHead(reply.statusCode, reply.headers))
    })
      .on('error', () => response.destroy())
      .end(body)
  })
  t.after(server.close)
  return Object.assign(relay, server)
}
