// Loaded before the command in tests, so that the managed settings of the machine that runs them are never read.
const fs = require('node:fs')

const MANAGED = /^(\/etc\/claude-code|\/Library\/Application Support\/ClaudeCode|C:\\Program Files\\ClaudeCode)/

for (const name of ['readFileSync', 'readdirSync']) {
  const real = fs[name]
  fs[name] = (path, ...rest) => {
    if (MANAGED.test(path)) throw Object.assign(new Error(`ENOENT: ${path}`), { code: 'ENOENT' })
    return real(path, ...rest)
  }
}
