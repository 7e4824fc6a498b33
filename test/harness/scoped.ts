/** Gives a script what a test has: a context whose `after` callbacks run when the work ends. */
export async function scoped(work) {
  const endings = []
  try {
    return await work({ after: (ending) => endings.push(ending) })
  } finally {
    for (const ending of endings) await ending()
  }
}
