// How /turnmeter starts the command: node start-from-mod.cjs SESSION-FOLDER ARGUMENTS...

// Node was started elsewhere, because a version manager picks its program by the files in the current folder.
// The command needs the session's folder for "--project .". One that has been deleted names no project.
const folder = process.argv.splice(2, 1)[0]
// biome-ignore lint/style/useNodejsImportProtocol: an old Node has to get as far as the check of its version
if (require('fs').existsSync(folder)) process.chdir(folder)

// A mod can empty a variable but not remove it, and the two can differ: an empty TZ means UTC.
for (const name of Object.keys(process.env)) {
  if (process.env[name] === '') delete process.env[name]
}

require('./start.cjs')
