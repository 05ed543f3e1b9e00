import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { versionless } from '../scripts/lockfiles.js'
import { ROOT } from './support/sandbox.js'

test('a lockfile entry with no version is found', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'tests/agents/package-lock.json'), 'utf8'))
  expect(versionless({ packages })).toEqual([])
  const broken = { ...packages, 'node_modules/opencode-darwin-x64': { optional: true } }
  expect(versionless({ packages: broken })).toEqual(['node_modules/opencode-darwin-x64'])
})
