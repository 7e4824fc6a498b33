// Loaded before the command. Just before its INTERRUPT_AT-th change to the disk, it is sent the signal INTERRUPT_WITH,
// or if that is "race", a second run goes from start to end.
const { spawnSync } = require('node:child_process')
const fs = require('node:fs')

const { INTERRUPT_AT, INTERRUPT_WITH } = process.env
let changes = 0

for (const name of ['writevSync', 'fsyncSync', 'renameSync', 'rmSync']) {
  const real = fs[name]
  fs[name] = (...args) => {
    if (++changes === Number(INTERRUPT_AT)) {
      const env = { ...process.env, INTERRUPT_AT: '0' }
      if (INTERRUPT_WITH !== 'race') process.kill(process.pid, INTERRUPT_WITH)
      else if (spawnSync(process.execPath, [process.argv[1]], { env }).status !== 0)
        throw new Error('The rival failed.')
    }
    return real(...args)
  }
}
