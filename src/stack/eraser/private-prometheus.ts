// A Prometheus with its admin API on, which runs only inside the eraser's container. That has no network.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { HOUR_MS } from '../../core/time.ts'
import { request } from '../forwarder/http.ts'
import type { Api } from './person.ts'

/** It scrapes nothing, has no rules, and lets nothing expire. */
const CONFIG = 'storage: { tsdb: { retention: { time: 100y }, out_of_order_time_window: 20y } }\n'

const TIMEOUT_HOURS = 24

const FLAGS = [
  '--web.enable-admin-api',
  `--query.timeout=${TIMEOUT_HOURS}h`,
  '--log.level=error',
  // It merges no blocks, so that those without the person are left as they are.
  '--storage.tsdb.max-block-duration=2h',
  '--no-storage.tsdb.allow-overlapping-compaction',
]

export type PrivatePrometheus = { api: Api; until(isSo: () => Promise<boolean>): Promise<void> }

/**
 * `work` holds the program. Any error that Prometheus logs, such as a compaction's on a full disk, fails the job.
 * Only with `compacts` does it look for work, so a job that merely reads never stops it in the middle of a compaction.
 */
export async function withPrometheus<Result>(
  { work, data, listen, compacts }: { work: string; data: string; listen: string; compacts?: boolean },
  job: (prometheus: PrivatePrometheus) => Promise<Result>,
): Promise<Result> {
  const config = join(work, 'prometheus.yaml')
  writeFileSync(config, CONFIG)
  const flags = [`--config.file=${config}`, `--storage.tsdb.path=${data}`, `--web.listen-address=${listen}`, ...FLAGS]
  flags.push(`--storage.tsdb.block-reload-interval=${compacts ? '1s' : '1y'}`)
  const child = spawn(join(work, 'prometheus'), flags, { stdio: ['ignore', 'ignore', 'pipe'] })
  let errors = ''
  child.stderr.on('data', (text) => {
    errors += text
  })
  await once(child, 'spawn')
  const closed = once(child, 'close')

  const ask = (path: string, body?: string) =>
    request(
      new URL(path, `http://${listen}`),
      { 'content-type': 'application/x-www-form-urlencoded' },
      body,
      TIMEOUT_HOURS * HOUR_MS,
    )
  const api: Api = async (path, parameters = []) => {
    const query = new URLSearchParams(parameters as [string, string][])
    const { status, body } = await ask(`/api/v1/${path}?${query}`, path.startsWith('admin/') ? '&' : undefined)
    if (status >= 300) throw new Error(`Prometheus answered ${status}: ${body}`)
    return body.length > 0 ? JSON.parse(String(body)).data : undefined
  }
  const checkLog = (): void => {
    if (errors) throw new Error(`Prometheus failed on the copy: ${errors.slice(0, 2000).trim()}`)
  }
  async function until(isSo: () => Promise<boolean>): Promise<void> {
    while (!(await isSo())) {
      checkLog()
      if (child.exitCode !== null || child.signalCode) throw new Error('Prometheus stopped while it read the copy.')
      await sleep(100)
    }
  }

  let result: Result
  try {
    await until(async () => (await ask('/-/ready').catch(() => undefined))?.status === 200)
    result = await job({ api, until })
    checkLog()
  } finally {
    child.kill()
    await closed
  }
  return result
}
