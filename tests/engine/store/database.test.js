import Database from 'better-sqlite3'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { isSuspect, noteDamage } from '../../../src/engine/store/damage'
import { migrate, openDatabase, write, writeInPassing } from '../../../src/engine/store/database'
import { MIGRATIONS } from '../../../src/engine/store/migrations'
import { getSetting, setSetting } from '../../../src/engine/store/settings'
import { sandboxed, skillwalk } from '../../support/cli.js'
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

test('only a write in passing does not wait for the disk, even after one has failed', () => {
  const db = openDatabase(tempFolder())
  const waits = () => db.pragma('synchronous', { simple: true }) === 2
  expect(writeInPassing(db, waits)).toBe(false)
  expect(() => writeInPassing(db, () => (setSetting(db, 'tester', '李'), db.exec('NOT SQL')))).toThrow('syntax')
  expect(getSetting(db, 'tester')).toBeNull()
  expect(write(db, waits)).toBe(true)
  expect(write(db, () => writeInPassing(db, waits))).toBe(true)
})

test('a backup precedes a migration, and with no backup there is none', () => {
  const folder = tempFolder()
  const db = openDatabase(folder)
  setSetting(db, 'tester', '李')
  const next = [...MIGRATIONS, 'DELETE FROM settings']
  writeFileSync(join(folder, 'backups'), 'in the way')
  expect(() => migrate(db, next)).toThrow('could not be backed up')
  expect(getSetting(db, 'tester')).toBe('李')

  rmSync(join(folder, 'backups'))
  migrate(db, next)
  const backups = globSync(join(folder, 'backups/*')).map((path) => new Database(path))
  expect([db, ...backups].map((each) => getSetting(each, 'tester'))).toEqual([null, '李'])
  expect(backups[0].pragma('user_version', { simple: true })).toBe(MIGRATIONS.length)
})

test('a database from a newer release is refused, and left as it is', () => {
  const folder = tempFolder()
  const db = openDatabase(folder)
  db.pragma(`user_version = ${MIGRATIONS.length + 1}`)
  const before = readFileSync(db.close().name)
  expect(() => openDatabase(folder)).toThrow('newer Skillwalk')
  expect(readFileSync(db.name).equals(before)).toBe(true)
})

const setAside = (folder) => globSync(join(folder, 'skillwalk-damaged-*.db')).map((path) => readFileSync(path))

test('a file that is no database is set aside whole, and the next start is a fresh one', () => {
  const folder = tempFolder()
  writeFileSync(join(folder, 'skillwalk.db'), 'not a database '.repeat(100))
  expect(() => openDatabase(folder)).toThrow('is damaged, and has been moved to')
  expect(getSetting(openDatabase(folder), 'tester')).toBe(null)
  expect(setAside(folder).map(String)).toEqual(['not a database '.repeat(100)])
})

test('damage that only a query meets has the file checked at the next start', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const db = openDatabase(sandbox.data)
  const page = db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_settings_1'").pluck().get()
  const damaged = readFileSync(db.close().name).fill(0xff, (page - 1) * 4096, page * 4096)
  writeFileSync(db.name, damaged)
  const doctor = async () => (await skillwalk(sandbox, ['doctor'])).stderr
  expect(await doctor()).toMatch(/^The database is damaged.\nRestart Skillwalk/)
  expect(await doctor()).toContain('has been moved to')
  expect(await doctor()).toBe('')
  expect(setAside(sandbox.data).map((each) => each.equals(damaged))).toEqual([true])
})

test('a sound database is not set aside on suspicion', () => {
  const folder = tempFolder()
  setSetting(openDatabase(folder), 'tester', '李')
  noteDamage({ code: 'SQLITE_CORRUPT' }, folder)
  expect(isSuspect(folder)).toBe(true)
  expect(getSetting(openDatabase(folder), 'tester')).toBe('李')
  expect(isSuspect(folder)).toBe(false)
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
