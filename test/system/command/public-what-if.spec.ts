// The replay on real transcripts, which are not part of this repository.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { Replay } from '../../../src/cli/advise/replay.ts'
import { AutoMap } from '../../../src/cli/auto-map.ts'
import { EVERYTHING } from '../../../src/cli/history/filter.ts'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { COMPACT_MARGIN, LoopReplay } from '../../../src/core/what-if/loop-replay.ts'
import { noPast, USUAL_SIZES } from '../../../src/core/what-if/past.ts'
import { scratchFolder } from '../../harness/claude.ts'
import { commandAt } from '../../harness/command.ts'
import { historyIn } from '../../harness/history.ts'

const FOLDER = join(ROOT, '../shared/transcripts')
const skip = !existsSync(FOLDER) && `${FOLDER} is absent`
const book = new PriceBook()

const replayOf = async (t) =>
  new Replay({ history: await historyIn(FOLDER, scratchFolder(t)), book, filter: EVERYTHING })

test('each conversation, replayed under the lifetime and window that it had, costs exactly what it did', {
  skip,
}, async (t) => {
  const loops = new AutoMap(() => [])
  const { requests } = await replayOf(t)
  for (const request of requests) loops.of(`${request.loop.session} ${request.loop.agentId}`).push(request)
  const costsUnder = (loop, policy) => {
    const replay = new LoopReplay(policy, book, noPast(USUAL_SIZES))
    return loop.map((request) => replay.take(request))
  }
  const changed = { lifetime: 0, window: 0 }
  for (const [name, loop] of loops) {
    const real = loop.map(({ usd = 0 }) => usd)
    const lifetime = loop.some(({ tokens }) => tokens.cacheCreation1h > 0) ? '1h' : '5m'
    // Those that Claude Code compacted by itself, at 167k tokens, had the smaller window.
    const window = loop.some(({ compaction }) => compaction?.isAuto) ? 200_000 : 1_000_000
    assert.deepEqual(costsUnder(loop, { lifetime, window }), real, name)
    changed.lifetime += `${costsUnder(loop, { lifetime: lifetime === '1h' ? '5m' : '1h', window })}` !== `${real}`
    changed.window += `${costsUnder(loop, { lifetime, window: 1_200_000 - window })}` !== `${real}`
  }
  assert.ok(requests.length >= 2017 && changed.lifetime > 50 && changed.window === 5, JSON.stringify(changed))
})

test('other settings change the cost by about what an independent replay found', { skip }, async (t) => {
  const { costUsd, policies } = await commandAt(scratchFolder(t), { CLAUDE_CONFIG_DIR: FOLDER }).json(['advise'])
  const assertNear = (usd, points, within) =>
    assert.ok(Math.abs((usd / costUsd - 1) * 100 - points) <= within, `${usd} is not ${points}% off ${costUsd}`)
  const under = (setting, value) => policies.find((one) => one.setting === setting && one.value === value).costUsd
  assert.equal(costUsd.toFixed(2), '206.33')
  assertNear(under('promptCacheTtl', '5m'), 9, 1)
  assertNear(under('promptCacheTtl', '1h'), 2, 1)
  assertNear(under('autoCompactWindow', 200_000), -22, 4)
  // That replay's figure is for compacting at 200k tokens, which a window of 200k does at 167k.
  assertNear((await replayOf(t)).costUnder({ autoCompactWindow: 200_000 + COMPACT_MARGIN }).usd, -22, 1)
})
