import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import type { ScriptReport } from '../../domain/model/scripts'
import type { Subject } from '../checks/rule'
import { hashOf, lfHashOf } from '../files/hash'
import { pathFrom } from '../paths'
import { learnSkills } from '../secrets/sources'
import { bearsOnScripts } from '../skills/belonging'
import { SKILL_FILE } from '../skills/discovery'
import { identify } from '../skills/identity'
import { revisionOf } from '../skills/revision'
import { now, type Db } from '../store/database'
import { maskOf } from '../store/masking'
import { loadScripts, putScripts, type StoredScripts } from '../store/script-results'
import { layoutOf } from './layout'
import { readScriptCases, scriptCaseFilesIn } from './script-cases'
import { findSuites } from './suites'

/** Hashes of all that the tests could depend on. */
interface Keys {
  /** With the execute bits and the line ends, either of which can break a script. */
  readonly exact: string
  /** Without them, since a checkout on Windows has others than one elsewhere. */
  readonly from: (isWindows: boolean) => string
}

/** Null for a skill with no tests. */
async function scriptsKeys(skill: Subject): Promise<Keys | null> {
  const layout = layoutOf(skill)
  const { cases, problems } = readScriptCases(skill.folder)
  const hasSuite = Boolean(skill.settings.scripts.command) || findSuites(layout).length > 0
  if (!hasSuite && cases.length + problems.length === 0) return null
  const isCounted = (path: string): boolean =>
    bearsOnScripts(skill.belonging, skill.cases, path) && skill.belonging.leftOut.get(path) !== 'private'
  const hashes: string[] = []
  const lfHashes: string[] = []
  for (const file of layout.files) {
    const path = pathFrom(skill.folder, join(layout.root, file.path))
    // Of SKILL.md, only what would make a result stale is counted, below.
    if (path === SKILL_FILE || !isCounted(path)) continue
    // No test runs on a file past the limit, so there is no need to wait for it.
    const content = file.bytes > LIMITS.skillBytes ? undefined : await readFile(file.realPath).catch(() => undefined)
    const hash = content ? hashOf(content) : ''
    hashes.push(`${path} ${hash}`)
    lfHashes.push(`${path} ${lfHashOf(content) ?? hash}`)
  }
  const executables = skill.files
    .filter(({ path, executable }) => executable && skill.belonging.leftOut.get(path) !== 'export')
    .map(({ path }) => path)
  const { triggering, instructions } = revisionOf(skill.text, [])
  // A test suite may read SKILL.md. Script cases only run scripts.
  const told = hasSuite ? [triggering, instructions] : []
  // A stored result may have covered only the first of two files of script cases.
  const further = scriptCaseFilesIn(skill.folder).slice(1)
  const keyWith = (...files: unknown[]): string =>
    hashOf(JSON.stringify([skill.settings.scripts, ...files, ...told, ...further]))
  return { exact: keyWith(executables, hashes.sort()), from: (isWindows) => keyWith(isWindows, lfHashes.sort()) }
}

/** Runs the tests, and keeps a finished report for the gate unless the files changed meanwhile. */
export async function keepingReport(db: Db, skill: Subject, run: () => Promise<ScriptReport>): Promise<ScriptReport> {
  const keyNow = (): Promise<string | undefined> =>
    scriptsKeys(skill).then(
      (keys) => keys?.exact,
      () => undefined,
    )
  const key = await keyNow()
  learnSkills(maskOf(db), [skill.folder])
  const report = maskOf(db).all(await run())
  if (key && report.state === 'done' && key === (await keyNow()))
    putScripts(db, identify(db, { folder: skill.folder, name: skill.name }), { key, report, createdAt: now() })
  return report
}

/** Runs nothing. `key` is null for a skill with no tests. */
export async function storedScripts(
  db: Db,
  skillId: string,
  skill: Subject | null,
): Promise<{ key: string | null; runs: StoredScripts[] }> {
  const keys = skill && (await scriptsKeys(skill))
  if (!keys) return { key: null, runs: [] }
  const isWindows = process.platform === 'win32'
  const own = loadScripts(db, skillId, keys.exact).map((run) => ({ ...run, abroadKey: keys.from(isWindows) }))
  return { key: keys.exact, runs: own.length > 0 ? own : loadScripts(db, skillId, keys.from(!isWindows)) }
}
