// The settings that cut a tool's results short.
import { amountIn } from '../../../core/tokens.ts'
import { type SettingsFile, variablesIn } from '../../claude-settings.ts'
import type { PastCall } from '../../history/records/records.ts'
import { tokensInBytes } from '../../transcripts/rows/row.ts'

export type ResultLimit = {
  name: string
  isVariable: boolean
  value: number
  /** The size of a result that just fits. */
  tokens: number
  /** What becomes of a longer one. */
  effect: string
}

const SAVED_TO_A_FILE = 'A longer one is saved to a file, which Claude can search.'

const SHELL: ResultLimit = {
  name: 'bashOutputMaxChars',
  isVariable: false,
  value: 10_000,
  tokens: tokensInBytes(10_000),
  effect: SAVED_TO_A_FILE,
}
const MCP: ResultLimit = {
  name: 'MAX_MCP_OUTPUT_TOKENS',
  isVariable: true,
  value: 5000,
  tokens: 5000,
  effect: SAVED_TO_A_FILE,
}
const READ: ResultLimit = {
  name: 'CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS',
  isVariable: true,
  value: 10_000,
  tokens: 10_000,
  effect: 'Claude reads a longer file in parts.',
}

const BY_TOOL = new Map([
  ['Bash', SHELL],
  ['PowerShell', SHELL],
  ['Read', READ],
])

export function limitFor({ kind, tool }: Pick<PastCall, 'kind' | 'tool'>): ResultLimit | undefined {
  return kind === 'mcp' ? MCP : BY_TOOL.get(tool)
}

/** As it goes into `settings.json`. */
export function limitSettings({ name, isVariable, value }: ResultLimit): object {
  return isVariable ? { env: { [name]: `${value}` } } : { [name]: value }
}

/** Not where it is that low already, or where managed settings decide it. */
export function canLower({ name, isVariable, value }: ResultLimit, files: readonly SettingsFile[]): boolean {
  const valueIn = ({ settings }: SettingsFile): unknown =>
    (isVariable ? settings.env : (settings as Record<string, unknown>))?.[name]
  const setters = files.filter((file) => valueIn(file) !== undefined)
  const inForce = isVariable ? variablesIn(files)[name] : setters.map(valueIn).at(-1)
  return !setters.some(({ isManaged }) => isManaged) && (amountIn(inForce) || Infinity) > value
}
