import { createHash } from 'node:crypto'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const SOURCES = ['src/domain/{model,judge,results}/**/*.ts', 'src/engine/store/*digests.ts']

/** For the bundler's `define`. It changes with any code that a cached digest depends on. */
export function digestVersion(root = process.cwd()) {
  const hash = createHash('sha256')
  for (const path of globSync(SOURCES, { cwd: root }).sort()) hash.update(readFileSync(join(root, path)))
  return { DIGEST_VERSION: JSON.stringify(hash.digest('hex').slice(0, 16)) }
}
