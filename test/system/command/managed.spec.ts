// Managed settings, laid over /etc in a private mount namespace.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { byName, commandWith } from '../../harness/command.ts'
import { patient } from '../../harness/doctor.ts'
import { startSink } from '../../harness/sink.ts'
import { conversation } from '../../harness/transcript.ts'

const skip = process.getuid?.() !== 0 && 'a mount namespace needs root'

/** Options for a run that sees `files`, and nothing else, as /etc/claude-code. */
function managedBy(t, files) {
  const [mount, unshare] = ['mount', 'unshare'].map((name) =>
    execFileSync('which', [name], { encoding: 'utf8' }).trim(),
  )
  const layer = writeFiles(join(scratchFolder(t), 'claude-code'), files)
  const script = `${mount} -t overlay overlay -o "lowerdir=$0/..:/etc" /etc && ${mount} --bind "$0" /etc/claude-code && exec "$@"`
  return { wrap: [unshare, '--mount', '/bin/sh', '-c', script, layer], env: { NODE_OPTIONS: undefined } }
}

const naming = (models) => ({ pluginConfigs: { 'turnmeter@turnmeter': { options: { models } } } })

test("managed prices and options beat the user's, and a drop-in beats the main file", { skip }, async (t) => {
  const talk = conversation()
  talk.reply({ output: 1_000_000 }, { model: 'ours' })
  const mine = { ...naming('ours=claude-haiku-4-5'), modelPricing: { multiplier: 0.1 } }
  const command = commandWith(t, talk, { 'settings.json': mine })
  const costs = async (files) => byName((await command.json([], managedBy(t, files))).models, 'costUsd')
  const main = { 'managed-settings.json': { ...naming('ours=claude-opus-5-6'), modelPricing: { multiplier: 0.5 } } }
  assert.deepEqual(await costs({ 'managed-settings.json': {} }), { 'claude-haiku-4-5': 5 })
  assert.deepEqual(await costs(main), { 'claude-opus-5-6': 10 })
  const dropIn = { 'managed-settings.d/10-models.json': naming('ours=claude-sonnet-5-6') }
  assert.deepEqual(await costs({ ...main, ...dropIn }), { 'claude-sonnet-5-6': 5 })
})

test('the doctor finds the shipped rollout in the prepend tier, and an unseated guard', { skip }, async (t) => {
  const sink = await startSink(t)
  const { dev, source, examine } = await patient(t)
  const settings = JSON.parse(readFileSync(join(ROOT, 'deploy/managed-settings.json')))
  settings.extraKnownMarketplaces.turnmeter.source.path = source
  settings.pluginConfigs['turnmeter@turnmeter'].options.endpoint = sink.url
  const findings = await examine(managedBy(t, { 'managed-settings.json': settings }))
  assert.match(findings, /ok Mod: .* in the prepend tier[\s\S]*headers = \(hidden\) \(managed\)[\s\S]*ok Export/)
  assert.doesNotMatch(findings, /problem|INGEST_TOKEN/)

  const consolePolicy = { '.claude/remote-settings.json': { permissions: { deny: ['WebFetch'] } } }
  writeFiles(dev.home, consolePolicy)
  assert.match(
    await examine(managedBy(t, { 'managed-settings.json': settings })),
    /problem Policy: .*used in its place/,
  )
  rmSync(join(dev.home, '.claude/remote-settings.json'), { force: true })

  settings.prependPlugins = ['turnmeter@turnmeter']
  assert.match(
    await examine(managedBy(t, { 'managed-settings.json': settings })),
    /problem Policy: .*sec-default@builtin/,
  )
})
