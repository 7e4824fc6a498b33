// Lays a service of deploy/compose.yaml out for a native run: its own flags, variables and mounted files,
// with only container paths and network addresses replaced.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { ROOT } from '../../scripts/paths.ts'

export const DEPLOY = join(ROOT, 'deploy')

/** Whether a path is an admin's own, which no test may read. */
export const isAdmins = (path) => ['.env', 'local', 'thresholds.yaml'].some((name) => path === join(DEPLOY, name))

/** Compose's `${NAME}`, `${NAME:-default}` and `${NAME:?message}`, innermost first. */
function interpolate(text, settings) {
  const next = text.replace(/\$\{(\w+)(?::([-?])([^${}]*))?\}/g, (_, name, kind, rest) => {
    if (!settings[name] && kind === '?') throw new Error(`${name}: ${rest}`)
    return settings[name] || rest || ''
  })
  return next === text ? text : interpolate(next, settings)
}

export function composeServices(settings, deploy = DEPLOY) {
  const text = readFileSync(join(deploy, 'compose.yaml'), 'utf8')
  return parse(text, (_, value) => (typeof value === 'string' ? interpolate(value, settings) : value), { merge: true })
    .services
}

/** `project` is a copy of deploy/, and `ports` maps each port inside the containers to a free one. */
export function layOut(service, project, ports) {
  const mounts = service.volumes.map((volume) => volume.split(':'))
  const folders = Object.fromEntries(
    mounts.map(([source, target]) => [target, join(project, source.startsWith('.') ? 'mounts' : 'volumes', source)]),
  )
  const paths = new RegExp(`(?<=^|[\\s=])(${Object.keys(folders).join('|')})(?=$|[/\\s])`, 'g')
  const hosts = /(?:0\.0\.0\.0|127\.0\.0\.1|collector|forwarder|prometheus|alertmanager)(:|\n\s+port: )(\d+)/g
  const translate = (text) =>
    text
      .replace(paths, (path) => folders[path])
      .replace(hosts, (whole, separator, port) => (ports[port] ? `127.0.0.1${separator}${ports[port]}` : whole))

  for (const [source, target] of mounts) {
    mkdirSync(folders[target], { recursive: true })
    if (!source.startsWith('.')) continue
    cpSync(join(project, source), folders[target], { recursive: true })
    for (const name of readdirSync(folders[target], { recursive: true })) {
      const file = join(folders[target], name)
      if (name.endsWith('.yaml')) writeFileSync(file, translate(readFileSync(file, 'utf8')))
    }
  }
  return {
    args: service.command.map(translate),
    env: Object.fromEntries(Object.entries(service.environment ?? {}).map(([name, value]) => [name, translate(value)])),
    readyUrl: service.healthcheck && translate(service.healthcheck.test.at(-1)),
    translate,
  }
}
