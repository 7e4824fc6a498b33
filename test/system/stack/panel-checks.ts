// Holds what a table or a stat shows against what `panelFigures` says that it must.
import assert from 'node:assert/strict'
import { panelQueries } from '../../../src/stack/dashboard-queries.ts'
import { DASHBOARDS } from '../../harness/grafana.ts'
import { statValues, tableRows } from '../../harness/grafana-display.ts'
import { keyOf } from './panel-figures.ts'

export function assertClose(actual, expected, message) {
  assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), message)
  for (const [key, value] of Object.entries(expected)) {
    assert.ok(
      Math.abs(actual[key] - value) <= 1e-9 * Math.max(1, Math.abs(value)),
      `${message}, ${key}: ${actual[key]} is not ${value}`,
    )
  }
}

export const storePanels = (picked, dashboards = DASHBOARDS) =>
  dashboards
    .flatMap((dashboard) => panelQueries(dashboard, picked))
    .filter(({ panel }) => panel.datasource.uid === '$store')

const DOLLAR_FIGURES = [
  'Billed',
  'Subscription',
  'Unpriced',
  'Cost',
  'Avoidable',
  'Cost (USD)',
  'Spent',
  'Forecast',
  'Saves',
  'At least',
  'Saved',
]

/** The cents in a text such as `$12345.67`. It fails on one that is shortened or has no cents. */
export function centsIn(text) {
  assert.match(text, /^-?\$?-?\d+\.\d\d$/)
  return Number(text.replace(/[$.]/g, ''))
}

/** Every number of a table or a stat, as `[{ name, labels, value, text }]`. */
export async function shownCells(panel, frames) {
  if (panel.type === 'stat') return statValues(panel, frames)
  const rows = await tableRows(panel, frames)
  const keys = rows.map(({ labels }) => keyOf(labels))
  assert.equal(new Set(keys).size, keys.length, `${panel.title} repeats a row`)
  for (const { cells } of rows) assert.ok(cells.length > 0, `${panel.title} has a row without a number`)
  return rows.flatMap(({ labels, cells }) => cells.map((cell) => ({ ...cell, labels })))
}

/** `expected` is the panel's part of `panelFigures`. Dollars must also read right to the cent. */
export function assertShown({ panel, queries }, cells, expected) {
  const names = queries.map(({ refId }) => refId)
  for (const { name, value, text } of cells) {
    assert.ok(names.includes(name), `${panel.title} shows "${name}"`)
    // A loss of under half a cent rounds to -0, which only === takes for 0.
    if (DOLLAR_FIGURES.includes(name)) assert.ok(centsIn(text) === Math.round(100 * value), `${panel.title}: ${text}`)
  }
  for (const name of names) {
    const shown = cells.filter((cell) => cell.name === name).map(({ labels, value }) => [keyOf(labels), value])
    assertClose(Object.fromEntries(shown), expected[name], `${panel.title}: ${name}`)
  }
}
