// The eraser's program, which the stack command runs on one volume at a time. The names come as JSON on standard
// input, so that no list of processes or containers has them.
import { json } from 'node:stream/consumers'
import { parseArgs } from 'node:util'
import { messageOf } from '../../core/format/text.ts'
import { eraseFromShelves } from './erase-shelves.ts'
import { eraseFromStore } from './erase-store.ts'
import { Person } from './person.ts'

const text = { type: 'string' } as const
const { shelves, store, listen = '' } = parseArgs({ options: { shelves: text, store: text, listen: text } }).values

try {
  const person = new Person((await json(process.stdin)) as string[])
  if (shelves) await eraseFromShelves(person, shelves)
  if (store) await eraseFromStore(person, store, listen)
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}
