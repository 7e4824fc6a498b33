import assert from 'node:assert/strict'
import { test } from 'node:test'
import { build } from 'esbuild'
import * as fc from 'fast-check'
import { leaveOutUncalled } from '../../../scripts/leave-out.ts'
import { ROOT } from '../../../scripts/paths.ts'
import { METRICS } from '../../../src/core/catalogue.ts'
import { encode } from '../../../src/export/batch/encoder.ts'

test("the mod's trimmed OpenTelemetry encodes any batch as the whole one does", async () => {
  const { outputFiles } = await build({
    entryPoints: ['src/export/batch/encoder.ts'],
    absWorkingDir: ROOT,
    bundle: true,
    format: 'esm',
    plugins: [leaveOutUncalled],
    write: false,
  })
  const [{ text }] = outputFiles
  assert.doesNotMatch(text, /batchCumulate\(measurements/)
  const trimmed = await import(`data:text/javascript,${encodeURIComponent(text)}`)
  const measurement = fc.record({
    metric: fc.constantFrom(...Object.keys(METRICS)),
    value: fc.oneof(fc.double(), fc.nat(), fc.double({ min: 0, max: 600, noNaN: true }), fc.constantFrom(0, 1, -1)),
    attributes: fc.dictionary(fc.constantFrom('model', 'source'), fc.oneof(fc.constant('a'), fc.string())),
  })
  const batch = fc.record({
    time: fc.integer({ min: 1.7e12, max: 2e12 }),
    resource: fc.dictionary(fc.constantFrom('user', 'team'), fc.string()),
    measurements: fc.array(measurement, { minLength: 1, maxLength: 300, size: 'max' }),
  })
  const property = fc.asyncProperty(batch, async (sealed) => {
    assert.equal(await trimmed.encode(sealed), await encode(sealed))
  })
  await fc.assert(property, { seed: 20270102, numRuns: 150 })
})
