import { createRequire } from 'node:module'
import { messageOf } from '../core/format/text.ts'
import { Refusal } from './errors.ts'
import { builtFile } from './folders.ts'
import type * as Sending from './sending-commands.ts'
import type * as Team from './team/team.ts'

type Bundles = { sending: typeof Sending; team: typeof Team }

/** Loads a bundle that few runs need, and runs a command of it. */
export async function inBundle<Name extends keyof Bundles>(
  name: Name,
  run: (bundle: Bundles[Name]) => Promise<void>,
): Promise<void> {
  // That bundle has its own copy of the class.
  await run(createRequire(__filename)(builtFile(name))).catch((error) =>
    Promise.reject(new Refusal(messageOf(error), error.exitCode)),
  )
}
