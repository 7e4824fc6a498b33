import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)))

/** The binary of the Claude Code package installed in `folder`, which needs no install script. */
export function claudeBinary(folder = ROOT): string {
  const wrapper = createRequire(join(folder, 'package.json')).resolve('@anthropic-ai/claude-code/package.json')
  const report = process.report.getReport() as { header: { glibcVersionRuntime?: string } }
  const libc = process.platform === 'linux' && !report.header.glibcVersionRuntime ? '-musl' : ''
  const native = `@anthropic-ai/claude-code-${process.platform}-${process.arch}${libc}/package.json`
  return join(dirname(createRequire(wrapper).resolve(native)), process.platform === 'win32' ? 'claude.exe' : 'claude')
}
