// What Grafana shows for a panel's frames, by its own transformations, overrides, reducers, formats and CSV writer.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'

// Its ES modules load only in a bundler.
const grafana = createRequire(import.meta.url)('@grafana/data')

// It expects a browser. Node has had `navigator` only since version 21.
globalThis.window = {}
globalThis.navigator ??= { languages: ['en-US'] }

// Grafana's application fills these two registries, so the library comes with them empty.
grafana.standardTransformersRegistry.setInit(() =>
  [...new Set(Object.values(grafana.standardTransformers))].map((transformer) => ({
    id: transformer.id,
    transformation: () => transformer,
  })),
)
grafana.standardFieldConfigEditorRegistry.setInit(() =>
  Object.entries({
    displayName: grafana.displayNameOverrideProcessor,
    unit: grafana.stringOverrideProcessor,
    decimals: grafana.numberOverrideProcessor,
    noValue: grafana.stringOverrideProcessor,
    mappings: grafana.valueMappingsOverrideProcessor,
  }).map(([id, process]) => ({ id, path: id, process, shouldApply: () => true })),
)

const CONTEXT = { theme: grafana.createTheme(), timeZone: 'utc', replaceVariables: (text) => text }

const configured = ({ fieldConfig }, data) => grafana.applyFieldOverrides({ ...CONTEXT, fieldConfig, data })

function transformed({ transformations = [] }, frames) {
  // Grafana would skip an unknown one without a word.
  for (const { id } of transformations) assert.ok(grafana.standardTransformersRegistry.getIfExists(id), id)
  return new Promise((next, error) =>
    grafana.transformDataFrame(transformations, structuredClone(frames)).subscribe({ next, error }),
  )
}

/** `[{ labels, cells: [{ name, value, text }] }]`, without the blank cells. */
export async function tableRows(panel, frames) {
  const [frame, ...hidden] = configured(panel, await transformed(panel, frames))
  assert.equal(hidden.length, 0, `${panel.title} shows one of several frames`)
  const ofType = (type) => frame.fields.filter((field) => field.type === type)
  return Array.from({ length: frame?.length ?? 0 }, (_, row) => ({
    labels: Object.fromEntries(ofType('string').map(({ name, values }) => [name, values[row]])),
    cells: ofType('number')
      .map((field) => ({
        name: grafana.getFieldDisplayName(field, frame),
        value: field.values[row],
        text: grafana.formattedValueToString(field.display(field.values[row])),
      }))
      .filter(({ text }) => text !== ''),
  }))
}

/** `[{ name, labels, value, text }]`, without the stand-in that Grafana shows when there is no data. */
export async function statValues(panel, frames) {
  const { fieldConfig, options } = panel
  const data = configured(panel, await transformed(panel, frames))
  return grafana
    .getFieldDisplayValues({ ...CONTEXT, fieldConfig, reduceOptions: options.reduceOptions, data })
    .filter(({ view }) => view)
    .map(({ display, view, colIndex }) => ({
      name: display.title,
      labels: view.dataFrame.fields[colIndex].labels,
      value: display.numeric,
      text: grafana.formattedValueToString(display),
    }))
}

/**
 * Inspect, Data, Download CSV. As in Grafana's InspectDataTab.tsx, it saves the first frame alone, formatted, and
 * "Apply panel transformations" is off until it is switched on.
 */
export async function downloadCsv(panel, frames, { applyTransformations = false } = {}) {
  const data = applyTransformations ? await transformed(panel, frames) : frames
  return grafana.toCSV(configured(panel, data).slice(0, 1))
}

/** A CSV's lines as objects keyed by its headings. */
export function csvRecords(csv) {
  const cell = /(?<=^|,)(?:"((?:[^"]|"")*)"|[^,]*)/g
  const cellsOf = (line) => [...line.matchAll(cell)].map(([whole, quoted]) => quoted?.replaceAll('""', '"') ?? whole)
  const [headings, ...lines] = csv.split('\r\n').filter(Boolean).map(cellsOf)
  return lines.map((cells) => Object.fromEntries(cells.map((text, index) => [headings[index], text])))
}
