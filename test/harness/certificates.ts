import { execFileSync } from 'node:child_process'
import { join } from 'node:path'

/** A private authority, and a certificate from it for loopback. Answers the files' paths. */
export function makeCertificates(folder) {
  const [caFile, caKey, cert, key] = ['ca.pem', 'ca.key', 'cert.pem', 'key.pem'].map((name) => join(folder, name))
  const request = 'req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1'.split(' ')
  const issue = (...args) => execFileSync('openssl', [...request, ...args], { stdio: 'pipe' })
  issue('-subj', '/CN=Test CA', '-keyout', caKey, '-out', caFile)
  issue(
    ...['-subj', '/CN=localhost', '-keyout', key, '-out', cert, '-CA', caFile, '-CAkey', caKey],
    ...['-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost', '-addext', 'basicConstraints=CA:FALSE'],
  )
  return { caFile, cert, key }
}
