// Opens Claude Code, as you, with this checkout loaded as a mod. Saving a source file reloads it.
import { spawn } from 'node:child_process'
import { watch } from 'node:fs'
import { join } from 'node:path'
import { claudeBinary, ROOT } from './paths.ts'

let timer: NodeJS.Timeout | undefined
watch(join(ROOT, 'src'), { recursive: true }, () => {
  clearTimeout(timer)
  timer = setTimeout(
    () => spawn('tsx scripts/generate.ts mod-bundle', { cwd: ROOT, shell: true, stdio: 'ignore' }),
    200,
  )
})

// Ctrl+C is for Claude Code, which shares this terminal.
process.on('SIGINT', () => {})
const cwd = process.env.INIT_CWD ?? ROOT
spawn(claudeBinary(), ['--plugin-dir', ROOT, ...process.argv.slice(2)], { cwd, stdio: 'inherit' }).on('exit', (code) =>
  process.exit(code ?? 1),
)
