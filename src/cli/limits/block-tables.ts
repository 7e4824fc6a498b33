import { dollars } from '../../core/format/numbers.ts'
import { roughly } from '../../core/plan/wording.ts'
import { minuteOf } from '../report/calendar.ts'
import { SPEND } from '../report/columns.ts'
import { costText } from '../report/spend.ts'
import { type Column, ifAnyCell, type Page, type Table, tableOf } from '../report/view.ts'
import type { Block } from './blocks.ts'

const rateText = ({ usdPerHour }: Block): string => (usdPerHour === undefined ? '-' : `${dollars(usdPerHour)}/h`)
const projection = ({ projectedUsd }: Block): string => (projectedUsd === undefined ? '' : `~${dollars(projectedUsd)}`)

export function blockLine(block: Block, now: number): string {
  const ahead = block.projectedUsd === undefined ? [] : [rateText(block), `${projection(block)} by its end`]
  return [`block: ${costText(block.spend)}`, ...ahead, `ends in ${roughly(block.end - now)}`].join(' · ')
}

export function blockFigures(block: Block, now: number): Page['figures'] {
  return [
    ['This block', costText(block.spend)],
    ['Ends in', roughly(block.end - now)],
    ['Burn rate', rateText(block)],
    ['By its end', projection(block) || '-'],
  ]
}

export function blockTable(title: string, blocks: readonly Block[]): Table {
  const projected: Column<Block> = { heading: 'By its end', cell: projection, spare: 1 }
  return tableOf<Block>(title, blocks, [
    { heading: 'From', cell: ({ start }) => minuteOf(start), isText: true },
    { heading: 'To', cell: ({ end }) => minuteOf(end).slice(-'HH:MM'.length), isText: true, spare: 5 },
    { ...SPEND.requests, spare: 2 },
    SPEND.tokens,
    { ...SPEND.hit, spare: 4 },
    SPEND.cost,
    { heading: 'Burn rate', cell: rateText },
    ...ifAnyCell(projected, blocks),
  ])
}
