// Importing this makes a simulated run repeat exactly: no hash is left to another thread, and chance is seeded.
import { createHash } from 'node:crypto'

crypto.subtle.digest = async (_, bytes) => createHash('sha256').update(bytes).digest()
let seed = 1
Math.random = () => {
  seed = (seed * 48_271) % 2_147_483_647
  return seed / 2_147_483_647
}
