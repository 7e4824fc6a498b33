import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { bundle, GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'
import { ROOT } from '../paths.ts'

const FOLDER = 'dist/cli'

/** The command with its libraries inside, so that it runs with no install step. */
export const generate: Generator = async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const files = await bundle(FOLDER, {
    entryPoints: {
      turnmeter: 'src/cli/main.ts',
      worker: 'src/cli/transcripts/worker.ts',
      charts: 'src/cli/report/output/draw-charts.ts',
    },
    platform: 'node',
    target: 'node20',
    format: 'iife',
    define: { TURNMETER_VERSION: JSON.stringify(version) },
  })
  // The charts' script is copied into every page, and its libraries' licences must go with it.
  const notices = (await bundle(FOLDER, { entryPoints: ['src/cli/report/output/draw-charts.ts'] }))[
    `${FOLDER}/THIRD-PARTY-NOTICES.txt`
  ]
  return {
    ...files,
    [`${FOLDER}/charts.js`]: `${files[`${FOLDER}/charts.js`]}/*\n${notices}*/\n`,
    // Node starts a CommonJS file sooner than a module.
    [`${FOLDER}/package.json`]: `${JSON.stringify({ '//': GENERATED, type: 'commonjs' }, null, 2)}\n`,
  }
}
