import { join } from 'node:path'
import { writeFiles } from './claude.ts'
import { shiftedClock } from './team.ts'

/** A wall clock for the processes that are given its `env`, which a test can move while they run. */
export function movableClock(folder) {
  const shift = (seconds) => writeFiles(folder, { clock: `${seconds < 0 ? '' : '+'}${Math.round(seconds)}` })
  shift(0)
  const env = { ...shiftedClock(undefined), FAKETIME_TIMESTAMP_FILE: join(folder, 'clock'), FAKETIME_NO_CACHE: '1' }
  return { env, shift, set: (time) => shift((Date.parse(time) - Date.now()) / 1000) }
}
