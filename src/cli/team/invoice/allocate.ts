import { inOrder } from '../spend.ts'

type Part = { name: string; meteredUsd: number }

/** Sums of floating-point numbers end in noise, which must not move a cent from one run to the next. */
export const weightOf = ({ meteredUsd }: Pick<Part, 'meteredUsd'>): bigint =>
  BigInt(Math.max(0, Math.round(meteredUsd * 1e8)))

/**
 * Splits `cents` in proportion to the parts' metered dollars, of which there must be some. Each gets its share rounded
 * down, and the cents that are left go to the largest remainders, then by name. $100.00 among three equal parts is
 * $33.34, $33.33 and $33.33.
 */
export function allocate(cents: number, parts: readonly Part[]): number[] {
  const weights = parts.map(weightOf)
  const whole = weights.reduce((sum, weight) => sum + weight, 0n)
  const shares = parts.map(({ name }, at) => {
    const exact = BigInt(cents) * (weights[at] as bigint)
    return { name, cents: Number(exact / whole), remainder: exact % whole }
  })
  const left = shares.reduce((rest, share) => rest - share.cents, cents)
  const ranked = shares.toSorted((a, b) => Number(b.remainder - a.remainder) || inOrder(a.name, b.name))
  for (const share of ranked.slice(0, left)) share.cents++
  return shares.map((share) => share.cents)
}
