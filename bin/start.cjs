// An old Node stops at the command's syntax with a stack trace. This file keeps to what Node 4 can read, to say why.
if (parseInt(process.versions.node, 10) >= 20) {
  require('../dist/cli/turnmeter.js')
} else {
  const found = `${process.execPath} is version ${process.versions.node}`
  console.error(`turnmeter: Node 20 or later is needed, and ${found}. Install it from https://nodejs.org.`)
  process.exitCode = 1
}
