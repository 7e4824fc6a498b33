import { bundle, GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'

// The bundled CommonJS packages load Node's own modules with require.
const REQUIRE = 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);'

const FOR_NODE = { platform: 'node', target: 'node20', banner: { js: `// ${GENERATED}\n${REQUIRE}` } } as const

export const generate: Generator = async () => ({
  ...(await bundle('dist/stack', { ...FOR_NODE, entryPoints: ['src/stack/cli/stack.ts'] })),
  ...(await bundle('deploy/forwarder/generated', {
    ...FOR_NODE,
    entryPoints: { forwarder: 'src/stack/forwarder/main.ts', eraser: 'src/stack/eraser/main.ts' },
    outExtension: { '.js': '.mjs' },
  })),
})
