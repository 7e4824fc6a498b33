import { bundle, GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'

// The bundled CommonJS packages load Node's own modules with require.
const REQUIRE = 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);'

export const generate: Generator = () =>
  bundle('dist/stack', {
    entryPoints: ['src/stack/cli/stack.ts'],
    platform: 'node',
    target: 'node20',
    banner: { js: `// ${GENERATED}\n${REQUIRE}` },
  })
