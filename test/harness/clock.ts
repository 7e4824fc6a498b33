import { join } from 'node:path'
import { writeFiles } from './claude.ts'

/** Variables that move a process's wall clock, such as '+1h' or '-7d'. They need Debian's faketime. */
export const shiftedClock = (offset) => ({
  LD_PRELOAD: '/usr/$LIB/faketime/libfaketimeMT.so.1',
  FAKETIME: offset,
  FAKETIME_DONT_FAKE_MONOTONIC: '1',
  NO_FAKE_STAT: '1',
})

/** A wall clock for the processes that are given its `env`, which a test can move while they run. */
export function movableClock(folder) {
  const shift = (seconds) => writeFiles(folder, { clock: `${seconds < 0 ? '' : '+'}${Math.round(seconds)}` })
  shift(0)
  const env = { ...shiftedClock(undefined), FAKETIME_TIMESTAMP_FILE: join(folder, 'clock'), FAKETIME_NO_CACHE: '1' }
  return { env, shift, set: (time) => shift((Date.parse(time) - Date.now()) / 1000) }
}
