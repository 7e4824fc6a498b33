// Loaded before a backfill. Kills it as its second post is answered. The first is a greeting, with no points.
const post = globalThis.fetch
let posts = 0

globalThis.fetch = async (...args) => {
  const reply = await post(...args)
  if (++posts === 2) process.kill(process.pid, 'SIGKILL')
  return reply
}
