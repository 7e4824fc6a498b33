import { misuse } from '../../errors.ts'

const CURRENCY = /^(?:us\$|usd|\$)\s*|\s*(?:us\$|usd|\$|dollars?)$/g
/** Thousands are parted by one kind of mark, and cents by another. India parts them in twos, but for the last. */
const GROUPED = /^(?<dollars>[1-9]\d{0,2}([,.' ])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](?<cents>\d\d?))?$/
const PLAIN = /^(?<dollars>\d+)(?:[.,](?<cents>\d\d?))?$/
/** Cents stay exact as a number far beyond this. */
const MOST_DOLLARS = 1e12

/** An amount as people type it, in cents: `$12,345.67`, `12345.67`, `12.345,67` or `12 345,67 USD`. */
export function centsIn(text: string): number {
  const bare = text.trim().toLowerCase().replace(CURRENCY, '').replace(/\s/g, ' ').replaceAll('’', "'")
  const { dollars, cents = '' } = (PLAIN.exec(bare) ?? GROUPED.exec(bare))?.groups ?? {}
  if (/^\d+\.\d{3}$/.test(bare))
    throw misuse(`--invoice ${text} could be in thousands or in tenths of a cent. Write it as 1234.00 or 1.23.`)
  if (dollars === undefined) {
    // A shell takes the "$1" of an unquoted $1,234.56 for a variable.
    const hint = /^[,.]|^$/.test(bare) ? ' In a shell, leave the $ out, or put the amount in single quotes.' : ''
    throw misuse(`--invoice takes US dollars, such as 12,345.67, and "${text}" is not such an amount.${hint}`)
  }
  const whole = Number(dollars.replace(/\D/g, ''))
  if (whole > MOST_DOLLARS) throw misuse('--invoice takes up to a trillion dollars.')
  return whole * 100 + Number(cents.padEnd(2, '0'))
}
