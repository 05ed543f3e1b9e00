import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fail, ROOT } from './install.js'

const LOCKFILES = [
  'package-lock.json',
  'tests/agents/package-lock.json',
  'tests/agents/oldest/package-lock.json',
  'tests/agents/windows/package-lock.json',
]

/** npm writes such an entry for an optional package that it could not fetch, and `npm ci` then refuses the file. */
export function versionless({ packages }) {
  return Object.keys(packages).filter((path) => path && !packages[path].version && !packages[path].link)
}

export function checkLockfiles() {
  for (const file of LOCKFILES) {
    const paths = versionless(JSON.parse(readFileSync(join(ROOT, file), 'utf8')))
    if (paths.length > 0)
      fail(`${file} has no version for ${paths.join(', ')}.\nDelete it, and run \`npm install\` in its folder.`)
  }
}
