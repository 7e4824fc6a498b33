// Erases a person from a stopped forwarder, which would otherwise send their points to the store again.
import { plural } from '../../core/format/numbers.ts'
import { type Point, resourceOf } from '../forwarder/otlp.ts'
import { openShelves } from '../forwarder/shelves.ts'
import type { Person } from './person.ts'

function others(points: Point[], person: Person): Point[] {
  const theirs = new Set(points.map(({ batch }) => batch))
  for (const batch of theirs) {
    const { user, 'service.instance.id': instance } = resourceOf(batch)
    if (!person.owns(user, instance)) theirs.delete(batch)
  }
  return points.filter(({ batch }) => !theirs.has(batch))
}

export async function eraseFromShelves(person: Person, dataFolder: string): Promise<void> {
  let erased = 0
  for (const shelf of Object.values(openShelves(dataFolder))) {
    for (const name of [...shelf.names()]) {
      // A damaged file could never be sent, and nothing tells whose it is.
      const points = (await shelf.read(name)) ?? []
      const rest = others(points, person)
      erased += points.length - rest.length
      if (rest.length === points.length && rest.length > 0) continue
      // Even with nothing left the file stays, since the name of the last one sent is the store's last receipt.
      await shelf.put(rest, name)
      const written = await shelf.read(name)
      if (!written || others(written, person).length !== written.length)
        throw new Error(`${name} still has their points.`)
    }
  }
  console.log(`Erased ${plural(erased, 'point')} from the forwarder's shelves.`)
}
