import { execFileSync, spawnSync } from 'node:child_process'
import { gunzipSync } from 'node:zlib'
import { ROOT } from '../../scripts/paths.ts'
import { scratchFolder } from './claude.ts'
import { serve } from './serve.ts'

/** Serves a checkout's files as they are now, committed or not, over git's HTTP protocol. Answers the URL. */
export async function gitRemote(t, checkout = ROOT) {
  const remote = scratchFolder(t)
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false']
  execFileSync('git', ['init', '--quiet', '--bare', '--initial-branch=main', remote])
  for (const step of ['add --all', 'commit --quiet --message=snapshot']) {
    execFileSync('git', [...identity, `--git-dir=${remote}`, `--work-tree=${checkout}`, ...step.split(' ')], {
      cwd: checkout,
    })
  }
  const server = await serve((request, response, body) => {
    const isListing = request.method === 'GET'
    const input = request.headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body
    const args = ['upload-pack', '--stateless-rpc', ...(isListing ? ['--advertise-refs'] : []), remote]
    response.writeHead(200, {
      'content-type': `application/x-git-upload-pack-${isListing ? 'advertisement' : 'result'}`,
    })
    if (isListing) response.write('001e# service=git-upload-pack\n0000')
    response.end(spawnSync('git', args, { input, maxBuffer: 2 ** 28 }).stdout)
  })
  t.after(server.close)
  return `${server.url}/turnmeter.git`
}
