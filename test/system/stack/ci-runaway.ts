// A CI job of the real Claude Code that never stops by itself, set up by the documented recipe.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { machine } from '../../harness/claude.ts'
import { DEPLOY } from '../../harness/compose.ts'

/** $0.59 on claude-opus-5-6, with a warm cache. */
const USAGE = { input: 0, read: 150_000, output: 28_000 }

/** Each reply takes `delayMs`. After `requests` of them the model falls silent, and the job is still running. */
export async function startRunaway(t, stack, { repository, delayMs = 0, requests = Infinity }) {
  const script = ({ step }) => ({
    tools: [{ name: 'Bash', input: { command: `echo ${step}` } }],
    ...(step < requests ? { usage: USAGE, delayMs } : { holdAt: 'start' }),
  })
  const env = {
    CI: 'true',
    OTEL_EXPORTER_OTLP_ENDPOINT: stack.endpoint,
    OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer%20${stack.token}`,
  }
  const runner = await machine(t, { script, env, isNew: true })
  for (const args of [['init'], ['remote', 'add', 'origin', `https://git.example.com/${repository}.git`]])
    execFileSync('git', args, { cwd: runner.work, stdio: 'ignore' })
  const settings = join(DEPLOY, 'ci-settings.json')
  const job = runner.start(['-p', 'fix the build', '--model', 'claude-opus-5-6', '--settings', settings])
  job.child.stdin.end()
  return job
}
