import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { machine } from './claude.ts'
import { startSink } from './sink.ts'

/** A machine whose mod exports to a sink of its own. */
export async function exporting(t, setup = {}) {
  const sink = await startSink(t)
  return { sink, dev: await machine(t, { ...setup, options: { endpoint: sink.url, ...setup.options } }) }
}

export const dataFolder = (dev) => join(dev.home, '.claude/plugins/data/turnmeter-inline')

/** The paths of the batches that wait on a machine's disk. */
export function spooled(dev) {
  const folder = dataFolder(dev)
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true }) : []
  return names.filter((name) => /\d+-\w+\.json$/.test(name)).map((name) => join(folder, name))
}

/** A script that answers each prompt with the reply filed under it: one reply, or a list with one for each step. */
export const replies =
  (table) =>
  ({ prompt, step, isCompaction }) => {
    const reply = table[isCompaction ? 'compaction' : prompt]
    return Array.isArray(reply) ? reply[Math.min(step, reply.length - 1)] : reply
  }

export const status = async (dev, overrides) => (await dev.run(['-p', '/turnmeter status'], overrides)).stdout
