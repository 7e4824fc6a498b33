// The only place that puts words into the page. They go in as text, and nothing is ever parsed as HTML.
import { printable } from '../../../core/format/text.ts'
import { type Address, hashOf } from '../address.ts'

export type Child = Node | string | false | undefined

export function fill(parent: Element, ...children: Child[]): void {
  const given = children.filter((child) => child !== false && child !== undefined)
  parent.replaceChildren(...given.map((child) => (typeof child === 'string' ? printable(child) : child)))
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | undefined>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) made.setAttribute(name, value)
  fill(made, ...children)
  return made
}

export function link(address: Address, ...children: Child[]): HTMLAnchorElement {
  return element('a', { href: hashOf(address) }, ...children)
}

export function go(address: Address): void {
  location.hash = hashOf(address)
}

/** Links of which one is in force. */
export function choices(label: string, options: Array<[text: string, to: Address, isOn: boolean]>): HTMLElement {
  const links = options.map(([text, to, isOn]) =>
    element('a', { href: hashOf(to), 'aria-current': isOn ? 'true' : undefined }, text),
  )
  return element('nav', { class: 'choices', 'aria-label': label }, ...links)
}

export function notes(texts: readonly string[]): HTMLElement[] {
  return texts.map((text) => element('p', { class: 'note' }, text))
}

export type CardOptions = { isWide?: boolean; control?: Child }

export function card(title: string, { isWide, control }: CardOptions, ...children: Child[]): HTMLElement {
  const head = element('div', { class: 'head' }, element('h2', {}, title), control)
  return element('section', { class: isWide ? 'card wide' : 'card', 'aria-label': title }, head, ...children)
}

export function figures(list: ReadonlyArray<readonly [label: string, value: string]>): HTMLElement {
  const items = list.map(([label, value]) => element('div', {}, element('dt', {}, label), element('dd', {}, value)))
  return element('dl', { class: 'card wide figures' }, ...items)
}

export function emptyCard(title: string, text: string, way?: Child): HTMLElement {
  const content = [element('h2', {}, title), ...notes([text]), way]
  return element('section', { class: 'card wide empty', role: 'status' }, ...content)
}

/** Cards stand two in a row, and one that is left without a neighbour takes the whole row. */
export function widenLoneCards(parent: Element): void {
  let part = parent.firstElementChild
  while (part) {
    const next = part.nextElementSibling
    const isPair = !part.matches('.wide') && next?.matches('.wide') === false
    if (!isPair) part.classList.add('wide')
    part = isPair ? next.nextElementSibling : next
  }
}

/** Notes that stand by themselves, across the page. */
export function footnotes(texts: readonly string[]): Child {
  return texts.length > 0 && element('aside', { class: 'wide' }, ...notes(texts))
}
