import { printable } from '../format/text.ts'
import { contractIn } from '../price/contract.ts'
import { aliasKey, PriceBook } from '../price/price-book.ts'
import { type Complain, cleanText, type Options } from './options.ts'
import { parsePairs } from './pairs.ts'

function jsonOf(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text)
  } catch {
    return null
  }
}

function aliasesOf(text: string | undefined, complain: Complain): Map<string, string> {
  const pairs = parsePairs(text)
  if (pairs?.every(([, model]) => model !== '')) return new Map(pairs.map(([name, model]) => [aliasKey(name), model]))
  complain('The models option is not a list of names, so it is ignored. Write it as my-deployment=claude-opus-5-6.')
  return new Map()
}

/** `modelPricing` is the managed setting of that name, which Claude Code checks and reports on itself. */
export function priceBookOf(options: Options, modelPricing: unknown, complain: Complain): PriceBook {
  const faults: string[] = []
  const own = contractIn(jsonOf(cleanText(options.prices)), (what) => faults.push(what))
  if (faults.length > 0) complain(`The prices option is partly ignored: ${faults.join('; ')}.`)
  const aliases = aliasesOf(cleanText(options.models), complain)
  const book = new PriceBook({ aliases, managed: contractIn(modelPricing), own })
  const unpriced = [...aliases.values()].find((model) => !book.knows(model))
  if (unpriced) {
    complain(
      `The models option names "${printable(unpriced)}", which has no price. Correct it, or add it to the prices option.`,
    )
  }
  return book
}
