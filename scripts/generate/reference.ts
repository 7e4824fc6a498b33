import { CAUSES, type Cause, remediesFor } from '../../src/core/cache/causes.ts'
import { ATTRIBUTES, METRICS, OVERFLOW, RESOURCE_ATTRIBUTES } from '../../src/core/catalogue.ts'
import { ALL_OPTIONS } from '../../src/core/settings/all-options.ts'
import type { OptionInfo } from '../../src/core/settings/options.ts'
import { GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'

const code = (text: string | boolean | number): string => `\`${text}\``

function table(head: string[], rows: Array<Array<string | number>>): string {
  return [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')
}

function optionRow([name, option]: [string, OptionInfo]): string[] {
  const values =
    option.options?.map(code).join(', ') ?? { boolean: 'on or off', number: 'dollars', string: 'text' }[option.type]
  return [code(name), values, option.default === '' ? '' : code(option.default ?? ''), option.description]
}

export const generate: Generator = () => ({
  'docs/generated/reference.md': `<!-- ${GENERATED} -->
# Reference

## Options

Set them in \`/config\`, or with \`claude plugin install --config name=value\`. \`headers\` is a secret, so \`/config\`
does not list it: use \`--config\` or \`/plugin configure\`.
[Sending data](../export.md) has the \`OTEL_*\` variables.

${table(['Option', 'Values', 'Default', 'Meaning'], Object.entries(ALL_OPTIONS).map(optionRow))}

## Metrics

Counters and histograms are deltas: add them up with \`sum_over_time\`, never with \`rate\` or \`increase\`.
Histograms are exponential. A count of zero is not sent.

${table(
  ['Metric', 'Kind', 'Unit', 'Attributes', 'Meaning'],
  Object.values(METRICS).map(({ name, kind, unit, attributes, description }) => [
    code(name),
    kind,
    code(unit),
    attributes.map(code).join(', '),
    description,
  ]),
)}

## Attributes

A session sends at most the cap's number of values, and \`${OVERFLOW}\` for any more. A value is cut at 120 characters.

${table(
  ['Attribute', 'Cap', 'Meaning'],
  Object.entries(ATTRIBUTES).map(([name, { cap, description }]) => [code(name), cap, description]),
)}

## Resource attributes

${table(
  ['Attribute', 'Value'],
  Object.entries(RESOURCE_ATTRIBUTES).map(([name, description]) => [code(name), description]),
)}

## Causes of a rebuild

${table(
  ['Cause', 'Shown as', 'Avoidable', 'Remedy'],
  Object.entries(CAUSES).map(([name, { label, avoidable }]) => [
    code(name),
    label,
    avoidable ? 'yes' : 'no',
    remediesFor(name as Cause),
  ]),
)}
`,
})
