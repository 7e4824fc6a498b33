import { setTimeout as sleep } from 'node:timers/promises'

/** Repeats `check` until it stops throwing, and answers its value. The limit only ends a test that has failed. */
export async function eventually(check, limitMs = Number(process.env.LIMIT_MS ?? 60_000)) {
  const deadline = Date.now() + limitMs
  for (;;) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
      await sleep(100)
    }
  }
}
