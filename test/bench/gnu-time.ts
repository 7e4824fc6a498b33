// A program's time and memory, as GNU time measures them.

/** Goes in front of the program and its arguments. */
export const GNU_TIME = ['/usr/bin/time', '-f', '%e %U %S %M']

/** GNU time's line is the last on standard error. */
export function usageIn(stderr) {
  const [seconds, user, system, kilobytes] = stderr.trim().split('\n').at(-1).split(' ').map(Number)
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024 }
}
