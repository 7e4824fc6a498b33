import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Plugin, transform } from 'esbuild'
import { bundle, GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'
import { ROOT } from '../paths.ts'

const FOLDER = 'dist/cli'
const NOTICES = `${FOLDER}/THIRD-PARTY-NOTICES.txt`
const BROWSER = 'src/cli/page/browser'

/** The page takes pure functions from files that also import Node's modules. This leaves out what it does not use. */
const onlyWhatIsUsed: Plugin = {
  name: 'only-what-is-used',
  setup(build) {
    build.onResolve({ filter: /^node:/ }, () => ({ external: true, sideEffects: false }))
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) => {
      return { path: join(resolveDir, path), sideEffects: false }
    })
  },
}

/** It is copied into every page, and its libraries' licences must go with it. */
async function pageScript(name: string, entry: string): Promise<Record<string, string>> {
  const [path, entryPoints] = [`${FOLDER}/${name}.js`, { [name]: `${BROWSER}/${entry}` }]
  const files = await bundle(FOLDER, { entryPoints, format: 'iife', target: 'es2023', plugins: [onlyWhatIsUsed] })
  const script = `${files[path]}/*\n${files[NOTICES]}*/\n`
  const needed = /"node:[\w/]+"/.exec(script)?.[0]
  if (needed) throw new Error(`The page's script uses code that needs ${needed}, which a browser lacks.`)
  return { [path]: script }
}

/** The command with its libraries inside, so that it runs with no install step. */
export const generate: Generator = async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const style = await transform(readFileSync(join(ROOT, BROWSER, 'page.css')), { loader: 'css', minify: true })
  const files = await bundle(FOLDER, {
    entryPoints: {
      turnmeter: 'src/cli/main.ts',
      worker: 'src/cli/transcripts/worker.ts',
      sending: 'src/cli/sending-commands.ts',
      team: 'src/cli/team/team.ts',
    },
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    define: { TURNMETER_VERSION: JSON.stringify(version), TURNMETER_PAGE_STYLE: JSON.stringify(style.code) },
  })
  return {
    ...files,
    ...(await pageScript('page', 'main.ts')),
    ...(await pageScript('team-page', 'team-main.ts')),
    // Node starts a CommonJS file sooner than a module.
    [`${FOLDER}/package.json`]: `${JSON.stringify({ '//': GENERATED, type: 'commonjs' }, null, 2)}\n`,
  }
}
