import { createInterface } from 'node:readline/promises'
import { printable } from '../core/format/text.ts'
import { misuse } from './errors.ts'

/** Asks at the terminal. Anywhere else the answer has to be given beforehand, as `--yes`. */
export async function isConfirmed(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) throw misuse(`${question} Add --yes to go ahead.`)
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question(`${printable(question)} [y/N] `).catch(() => '')
  terminal.close()
  return /^y(es)?$/i.test(answer.trim())
}
