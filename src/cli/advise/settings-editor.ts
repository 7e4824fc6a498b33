import { chmodSync, existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser/lib/esm/main.js'
import { Refusal } from '../errors.ts'
import { saveFile } from '../save-file.ts'

/** The keys from the top of the file down to a value. */
export type Keys = string[]

const endOf = ({ offset, length }: Node): number => offset + length

/** Changes single values of a settings file, and leaves every other byte as it is. */
export class SettingsEditor {
  private readonly original: string
  private readonly mark: string
  private text: string

  constructor(readonly path: string) {
    this.original = this.read()
    this.mark = this.original.startsWith('\ufeff') ? '\ufeff' : ''
    const text = this.original.slice(this.mark.length)
    this.text = text.trim() === '' ? '{}\n' : text
    try {
      if (JSON.parse(this.text).constructor !== Object) throw new TypeError('Settings are an object.')
    } catch {
      throw new Refusal(`${path} is not valid JSON, so it is left as it is. Correct it: "claude doctor" says more.`)
    }
  }

  get(keys: Keys): unknown {
    return keys.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], JSON.parse(this.text))
  }

  /** Undefined removes the key. */
  set(keys: Keys, value: unknown): void {
    // The library's own edits would lay out the neighbouring line anew.
    const nodes = [parseTree(this.text) as Node]
    for (const key of keys) nodes.push(findNodeAtLocation(nodes.at(-1) as Node, [key]) as Node)
    const depth = nodes.findLastIndex(Boolean)
    const node = nodes[depth] as Node
    if (depth < keys.length) this.insert(node, keys.slice(depth), value)
    else if (value === undefined) this.remove(node.parent as Node)
    else this.splice(node.offset, endOf(node), JSON.stringify(value))
    if (JSON.stringify(this.get(keys)) !== JSON.stringify(value)) {
      throw new Refusal(`${this.path} has "${keys.join('.')}" more than once, so it is left as it is. Remove one.`)
    }
  }

  /** Through a link, as in a repository of dotfiles, and with the rights that the file had. */
  save(): void {
    if (this.read() !== this.original)
      throw new Refusal(`${this.path} has changed meanwhile, so it is left as it is. Try again.`)
    const target = existsSync(this.path) ? realpathSync(this.path) : this.path
    const mode = statSync(target, { throwIfNoEntry: false })?.mode
    try {
      saveFile(target, [Buffer.from(this.mark + this.text)])
      if (mode !== undefined) chmodSync(target, mode)
    } catch (error) {
      throw new Refusal(
        `${this.path} cannot be written (${(error as NodeJS.ErrnoException).code}). Make the change by hand.`,
      )
    }
  }

  private splice(from: number, to: number, text: string): void {
    this.text = this.text.slice(0, from) + text + this.text.slice(to)
  }

  /** As the object's first key, behind the same white space as the one that was first. */
  private insert(object: Node, [key, ...deeper]: Keys, value: unknown): void {
    if (object.type !== 'object')
      throw new Refusal(`${this.path} has no object where "${key}" belongs, so it is left as it is.`)
    const [first] = object.children ?? []
    const nested = deeper.reduceRight((inner, name) => ({ [name]: inner }), value)
    const entry = `${JSON.stringify(key)}: ${JSON.stringify(nested)}`
    if (first) this.splice(first.offset, first.offset, `${entry},${this.text.slice(object.offset + 1, first.offset)}`)
    else this.splice(object.offset, endOf(object), `{ ${entry} }`)
  }

  private remove(property: Node): void {
    const object = property.parent as Node
    const all = object.children ?? []
    const [before, next] = [all[all.indexOf(property) - 1], all[all.indexOf(property) + 1]]
    if (next) this.splice(property.offset, next.offset, '')
    else if (before) this.splice(endOf(before), endOf(property), '')
    else this.splice(object.offset, endOf(object), '{}')
  }

  private read(): string {
    return existsSync(this.path) ? readFileSync(this.path, 'utf8') : ''
  }
}
