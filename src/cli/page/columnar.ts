// Plain data, turned so that like values stand together. As JSON it is far smaller than rows, and deflates far better.
// [{ model: 'a', at: 1000 }, { model: 'a', at: 1002 }] becomes
// { fields: { model: { words: ['a'], picks: [0, 0] }, at: { steps: [1000, 2] } } }.

type Numbers = number[] | { steps: number[] }

/** A list of values that are of one type, or undefined. */
export type Columnar =
  | Numbers
  | { words: unknown[]; picks: Numbers }
  | { fields: Record<string, Columnar>; count: number }
  | { lengths: Numbers; items: Columnar }
  | { isGiven: number[]; given: Columnar }

type Fields = Record<string, unknown>

/** Whole numbers that stay close to the one before, as times do, are shorter as steps. */
function packNumbers(numbers: number[]): Numbers {
  if (!numbers.every((number) => Number.isInteger(number) && Math.abs(number) < 2 ** 52)) return numbers
  const steps = numbers.map((number, index) => number - (numbers[index - 1] ?? 0))
  const bits = (list: number[]): number => list.reduce((sum, number) => sum + Math.log2(1 + Math.abs(number)), 0)
  return bits(steps) < bits(numbers) ? { steps } : numbers
}

function packWords(values: readonly unknown[]): Columnar {
  const words = new Map<unknown, number>()
  const picks = values.map((word) => words.get(word) ?? words.set(word, words.size).size - 1)
  return { words: [...words.keys()], picks: packNumbers(picks) }
}

function packObjects(objects: Fields[]): Columnar {
  const keys = new Set<string>()
  for (const object of objects) for (const key in object) keys.add(key)
  const fields = [...keys].map((key) => [key, toColumnar(objects.map((object) => object[key]))])
  return { fields: Object.fromEntries(fields), count: objects.length }
}

export function toColumnar(values: readonly unknown[]): Columnar {
  if (values.includes(undefined)) {
    const given = toColumnar(values.filter((value) => value !== undefined))
    return { isGiven: values.map((value) => Number(value !== undefined)), given }
  }
  const [first] = values
  if (Array.isArray(first)) {
    return {
      lengths: packNumbers((values as unknown[][]).map(({ length }) => length)),
      items: toColumnar(values.flat()),
    }
  }
  if (typeof first === 'object') return packObjects(values as Fields[])
  return typeof first === 'number' ? packNumbers(values as number[]) : packWords(values)
}

function unpackNumbers(numbers: Numbers): number[] {
  let sum = 0
  return Array.isArray(numbers) ? numbers : numbers.steps.map((step) => (sum += step))
}

/** A field that was undefined comes back absent. */
export function fromColumnar(packed: Columnar): unknown[] {
  if (Array.isArray(packed) || 'steps' in packed) return unpackNumbers(packed)
  if ('words' in packed) return unpackNumbers(packed.picks).map((pick) => packed.words[pick])
  if ('fields' in packed) {
    const objects = Array.from({ length: packed.count }, (): Fields => ({}))
    for (const [key, column] of Object.entries(packed.fields)) {
      fromColumnar(column).forEach((value, index) => {
        if (value !== undefined) (objects[index] as Fields)[key] = value
      })
    }
    return objects
  }
  const items = fromColumnar('items' in packed ? packed.items : packed.given)
  let next = 0
  if ('isGiven' in packed) return packed.isGiven.map((isGiven) => (isGiven ? items[next++] : undefined))
  return unpackNumbers(packed.lengths).map((length) => {
    next += length
    return items.slice(next - length, next)
  })
}
