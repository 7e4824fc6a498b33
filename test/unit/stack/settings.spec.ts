import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parse } from 'dotenv'
import { readSettings, SETTING_NAMES, saveSettings } from '../../../src/stack/cli/settings.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { DEPLOY } from '../../harness/compose.ts'
import { stackClone } from '../../harness/stack-command.ts'

const withEnv = (t, text) =>
  writeFiles(scratchFolder(t), { '.env': text, 'collector/stores/gauges.yaml': '', 'cert.pem': '' })

test('the example file lists every setting, and no secret', () => {
  const example = parse(readFileSync(join(DEPLOY, 'env.example')))
  assert.deepEqual(Object.keys(example).sort(), [...SETTING_NAMES].sort())
  assert.equal(example.INGEST_TOKEN + example.GRAFANA_PASSWORD + example.GRAFANA_SECRET_KEY, '')
})

test('a file as people save it reads like a clean one', (t) => {
  const deploy = withEnv(
    t,
    '\uFEFFGRAFANA_PORT = 3001 # ours\r\nexport GRAFANA_URL="https://g.example.com/"\r\nALERTS_URL=\r\n',
  )
  assert.deepEqual(readSettings(deploy), { GRAFANA_PORT: '3001', GRAFANA_URL: 'https://g.example.com' })
})

const MISTAKES = {
  'ALERT_URL=https://example.com': /ALERT_URL is not a setting/,
  'ALERTS_URL=hooks.slack.com/services/x': /ALERTS_URL must be a URL/,
  'INGEST_ADDRESS=everyone': /INGEST_ADDRESS must be an IPv4 address/,
  'INGEST_PORT=70000': /INGEST_PORT must be a port/,
  'INGEST_TOKEN=short': /INGEST_TOKEN must be/,
  'INGEST_CERT=cert.pem': /set both INGEST_CERT and INGEST_KEY/,
  'INGEST_KEY=absent.pem': /INGEST_KEY names a file that does not exist/,
  'STORE=mimir': /STORE must be one of gauges/,
  'STORE=gauges': /needs STORE_URL/,
  'TEAM_ONLY=yes': /TEAM_ONLY must be true or false/,
  'TEAM_ONLY_REPOSITORIES=example/web': /needs TEAM_ONLY=true/,
}

for (const [line, message] of Object.entries(MISTAKES)) {
  test(`${line} is refused by name`, (t) => assert.throws(() => readSettings(withEnv(t, line)), message))
}

test("saving a secret keeps the admin's other lines", (t) => {
  const deploy = withEnv(t, '# ours\nINGEST_TOKEN=\nINGEST_TOKEN_PREVIOUS=kept')
  saveSettings(deploy, { INGEST_TOKEN: 'a', GRAFANA_PASSWORD: 'b' })
  assert.equal(
    readFileSync(join(deploy, '.env'), 'utf8'),
    '# ours\nINGEST_TOKEN=a\nINGEST_TOKEN_PREVIOUS=kept\nGRAFANA_PASSWORD=b\n',
  )
})

test('without Docker, up says to install it', async (t) => {
  const { code, stderr } = await stackClone(t).run('up')
  assert.equal(code, 1)
  assert.match(stderr, /Install Docker with its Compose plugin/)
})
