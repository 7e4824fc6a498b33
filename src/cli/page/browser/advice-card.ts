import type { HeldAdvice } from '../contents.ts'
import { card, element, notes } from './elements.ts'

export function adviceCard({ change, saving, reasons }: HeldAdvice): HTMLElement {
  const code = (text: string): HTMLElement => element('code', {}, text)
  return card(
    'Worth changing',
    { isWide: true },
    element('p', { class: 'advice' }, code(change), ' would save ', element('strong', {}, saving), '.'),
    ...notes(reasons),
    element(
      'p',
      { class: 'note' },
      code('turnmeter advise'),
      ' compares the other settings, and says how to change it.',
    ),
  )
}
