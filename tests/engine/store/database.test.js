import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { migrate, openDatabase, write } from '../../../src/engine/store/database'
import { MIGRATIONS } from '../../../src/engine/store/migrations'
import { getSetting, setSetting } from '../../../src/engine/store/settings'
import { ROOT } from '../../support/sandbox.js'
import { tempFolder } from '../../support/skills.js'

test('a migration keeps the rows, and one that fails changes nothing', () => {
  const db = openDatabase(tempFolder())
  expect(db.pragma('journal_mode', { simple: true })).toBe('wal')
  setSetting(db, 'tester', "李'; DROP TABLE runs; --")
  const next = [...MIGRATIONS, 'ALTER TABLE settings ADD COLUMN extra TEXT']
  expect(() => migrate(db, [...next, 'NOT SQL'])).toThrow('syntax')
  migrate(db, next)
  expect(db.prepare('SELECT * FROM settings').all()).toEqual([
    { key: 'tester', value: "李'; DROP TABLE runs; --", extra: null },
  ])
})

test('a database from a newer release is refused', () => {
  const folder = tempFolder()
  openDatabase(folder).pragma(`user_version = ${MIGRATIONS.length + 1}`)
  expect(() => openDatabase(folder)).toThrow('newer Skillwalk')
})

test('a damaged file is refused, and left as it is', () => {
  const path = join(tempFolder(), 'skillwalk.db')
  writeFileSync(path, 'not a database '.repeat(100))
  expect(() => openDatabase(join(path, '..'))).toThrow(
    expect.objectContaining({ remedy: expect.stringContaining('damaged') }),
  )
  expect(readFileSync(path, 'utf8')).toBe('not a database '.repeat(100))
})

test('a write waits for another process’s, and then sees it', async () => {
  const db = openDatabase(tempFolder())
  const script = `const db = require('better-sqlite3')(process.argv[1])
    db.exec("BEGIN IMMEDIATE; INSERT INTO settings VALUES ('tester', 'first')")
    console.log('locked')
    setTimeout(() => db.exec('COMMIT'), 500)`
  await once(spawn(process.execPath, ['-e', script, db.name], { cwd: ROOT }).stdout, 'data')
  write(db, () => setSetting(db, 'tester', `${getSetting(db, 'tester')}, second`))
  expect(getSetting(db, 'tester')).toBe('first, second')
})
