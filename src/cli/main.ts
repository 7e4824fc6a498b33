#!/usr/bin/env node
import { CommanderError } from 'commander'
import { messageOf } from '../core/format/text.ts'
import { EXIT, Refusal } from './errors.ts'
import { program } from './program.ts'
import { warn } from './streams.ts'

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    // It has printed its own message.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.misused
    return
  }
  warn(messageOf(error))
  process.exitCode = error instanceof Refusal ? error.exitCode : EXIT.failed
}

// A reader that has seen enough, such as head, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? process.exit() : fail(error)))
process.stderr.on('error', () => {})

program().parseAsync().catch(fail)
