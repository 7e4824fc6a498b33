import { type SpawnSyncOptions, spawnSync } from 'node:child_process'
import { SETTING_NAMES, type Settings } from './settings.ts'

/** Runs `docker compose` in deploy/, and answers its output if that is piped. */
export function compose(
  deploy: string,
  settings: Settings,
  args: string[],
  stdio: SpawnSyncOptions['stdio'] = 'inherit',
): string {
  // Compose prefers the shell's variables to .env, so it is handed the values that were checked.
  const env = { ...process.env, ...Object.fromEntries(SETTING_NAMES.map((name) => [name, ''])), ...settings }
  const { error, status, stdout } = spawnSync('docker', ['compose', ...args], { cwd: deploy, env, stdio })
  if (error) throw new Error(`Docker could not be run (${error.message}). Install Docker with its Compose plugin.`)
  if (status !== 0)
    throw new Error(`"docker compose ${args[0]}" failed. For the cause, run "docker compose logs" in deploy/.`)
  return String(stdout ?? '')
}
