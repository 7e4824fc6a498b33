/** 1234567 as "1,234,567". */
export function whole(count: number): string {
  return Math.round(count)
    .toString()
    .replace(/\B(?=(\d{3})+$)/g, ',')
}

/** 1234567 as "1.2M": at most four characters of digits, for where a row is tight. */
export function compact(count: number): string {
  let size = Math.abs(count)
  let unit = 0
  for (; size >= 999.5 && unit < 4; unit++) size /= 1000
  const digits = unit > 0 && size < 99.95 ? size.toFixed(1).replace(/\.0$/, '') : size.toFixed(0)
  return `${count < 0 ? '-' : ''}${digits}${['', 'k', 'M', 'B', 'T'][unit]}`
}

export function dollars(usd: number | undefined): string {
  if (usd === undefined) return 'unpriced'
  if (usd > 0 && usd < 0.005) return '<$0.01'
  const cents = Math.round(Math.abs(usd) * 100)
  return `${usd < 0 && cents > 0 ? '-' : ''}$${whole(Math.floor(cents / 100))}.${String(cents % 100).padStart(2, '0')}`
}

/** Never rounds up to 100% or down to 0%, since either would say that nothing is left. */
export function percent(ratio: number | undefined): string {
  if (ratio === undefined) return '-'
  if (ratio > 0 && ratio < 0.005) return '<1%'
  return `${ratio < 1 ? Math.min(99, Math.round(ratio * 100)) : Math.round(ratio * 100)}%`
}

/** A span of time in its largest two units: "45s", "4m 05s", "3h 20m", "2d 4h". */
export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000))
  const minutes = Math.floor(seconds / 60)
  const hours = Math.floor(minutes / 60)
  if (minutes === 0) return `${seconds}s`
  if (hours === 0) return `${minutes}m ${String(seconds % 60).padStart(2, '0')}s`
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${whole(count)} ${count === 1 ? noun : nouns}`
}
