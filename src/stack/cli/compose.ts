import { type SpawnSyncOptions, spawnSync } from 'node:child_process'
import { SETTING_NAMES, type Settings } from './settings.ts'

/** Runs `docker compose` in deploy/, and answers its output if that is piped. */
export function compose(
  deploy: string,
  settings: Settings,
  args: string[],
  streams: Pick<SpawnSyncOptions, 'stdio' | 'input'> = { stdio: 'inherit' },
): string {
  // Compose prefers the shell's variables to .env, so it is handed the values that were checked.
  const env = { ...process.env, ...Object.fromEntries(SETTING_NAMES.map((name) => [name, ''])), ...settings }
  const { error, status, stdout } = spawnSync('docker', ['compose', ...args], { cwd: deploy, env, ...streams })
  // EPIPE only says that it ended before it read its input.
  if (error && (error as NodeJS.ErrnoException).code !== 'EPIPE')
    throw new Error(`Docker could not be run (${error.message}). Install Docker with its Compose plugin.`)
  if (status !== 0)
    throw new Error(`"docker compose ${args[0]}" failed. For the cause, run "docker compose logs" in deploy/.`)
  return String(stdout ?? '')
}

/** Asks a service that has no published port, from inside its container. `request` is for wget, and ends with the URL. */
export function askInside(deploy: string, settings: Settings, service: string, ...request: string[]): string {
  const wget = ['wget', '-Y', 'off', '-qO-', ...request]
  return compose(deploy, settings, ['exec', '-T', service, ...wget], { stdio: ['ignore', 'pipe', 'inherit'] })
}

/** Compose's arguments for running a script in Prometheus's image, in its data folder. */
export function inPrometheusVolume(script: string): string[] {
  return ['run', '--rm', '--no-deps', '-T', '--entrypoint', 'sh', 'prometheus', '-c', `cd /prometheus && ${script}`]
}
