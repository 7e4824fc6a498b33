// What the reader did at each entry of the browser's history, so that Back finds the page as it was left.

export type Visit = {
  scrollY?: number
  /** How many rows each table was opened to, by its title. */
  rows: Map<string, number>
  /** The link that had the keyboard's focus. */
  focusedHash?: string | undefined
}

const visits = new Map<number, Visit>()

export function currentVisit(): Visit {
  if (typeof history.state !== 'number') history.replaceState(Math.random(), '')
  const visit = visits.get(history.state) ?? { rows: new Map() }
  visits.set(history.state, visit)
  return visit
}
