import { fileURLToPath } from 'node:url'
import { program } from 'commander'
import { messageOf } from '../../core/format/text.ts'
import { backup, restore } from './backup.ts'
import { erase } from './erase.ts'
import { smoke } from './smoke.ts'
import { rotate, up } from './up.ts'

// From dist/stack, where the bundle runs.
const deploy = fileURLToPath(new URL('../../deploy', import.meta.url))

program.name('node dist/stack/stack.js').description("Runs turnmeter's team stack. Its settings are in deploy/.env.")

program
  .command('up')
  .description('make any missing secrets, start or restart the stack, wait for it, and print its URLs')
  .action(() => up(deploy))

program
  .command('smoke')
  .description('check ingest and the store, query every panel through Grafana, and send a test alert')
  .action(() => smoke(deploy))

program
  .command('rotate')
  .description('make a new ingest token, and keep the old one valid')
  .option('--finish', 'stop accepting the old token')
  .action(({ finish }) => rotate(deploy, finish === true))

program
  .command('backup <file>')
  .description("write Prometheus's data to a new tar file")
  .action((file) => backup(deploy, file))

program
  .command('restore <file>')
  .description("replace Prometheus's data with a backup's, and start the stack")
  .requiredOption('--replace', 'confirm that data stored since the backup is to be lost')
  .action((file) => restore(deploy, file))

program
  .command('erase <names...>')
  .description('erase one person, by their addresses, user ids or installation ids, and check that they are gone')
  .option('--yes', 'do not ask')
  .option('--force', 'go on though Prometheus shows nothing under those names')
  .action((names, options) => erase(deploy, names, options))

await program.parseAsync().catch((error) => program.error(messageOf(error)))
