import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { version } from '../../../package.json'
import { openDatabase } from '../../../src/engine/store/database'
import { digestParts, withDigests } from '../../../src/engine/store/digests'
import { ROOT } from '../../support/sandbox.js'
import { tempFolder } from '../../support/skills.js'

test.each(['0.0.1', version])('digests of another shape, left by %s, are made again', async (other) => {
  const folder = tempFolder()
  cpSync(join(ROOT, 'tests/released/format-1/skillwalk.db'), join(folder, 'skillwalk.db'))
  const db = openDatabase(folder)
  const skill = { name: db.prepare('SELECT skill_name FROM runs').pluck().get(), folder }
  const read = () => withDigests(db, skill, () => digestParts(db, skill, 'reviewed').flat())
  const reviewed = await read()
  expect(reviewed).not.toEqual([])
  db.prepare(`UPDATE digests SET version = ?, value = '[{}]'`).run(other)
  expect(await read()).toEqual(reviewed)
})
