// Steps that tests of delivery share, in the world of world.ts.
import { createWorld } from './world.ts'

/** A session that makes one batch for each of `inputs`, and is then killed. */
export async function leave(world, inputs) {
  const process = world.start()
  await world.time(process.exporter)
  for (const input of inputs) {
    await process.record(input)
    await world.pass(1500)
  }
  process.isAlive = false
  return process
}

/** A world whose spool holds a batch for each of `inputs`. */
export async function offline(inputs) {
  const world = createWorld()
  world.collector = 'refuse'
  await leave(world, inputs)
  return world
}

export async function reconnect(world, collector = 200) {
  world.collector = collector
  const process = world.start()
  await world.pass(5000)
  return process
}
