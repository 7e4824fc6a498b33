/** From `since` up to but not including `until`, in epoch milliseconds. */
export type Filter = {
  since: number
  until: number
  projects?: ReadonlySet<string> | undefined
  sessions?: ReadonlySet<string> | undefined
}

export const EVERYTHING: Filter = { since: -Infinity, until: Infinity }

export function isPlaceInside({ projects, sessions }: Filter, place: { project: string; session: string }): boolean {
  return projects?.has(place.project) !== false && sessions?.has(place.session) !== false
}

export function isInside(filter: Filter, at: number, place: { project: string; session: string }): boolean {
  return at >= filter.since && at < filter.until && isPlaceInside(filter, place)
}
