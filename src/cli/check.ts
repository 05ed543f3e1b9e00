import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { refusal } from '../messages/problem'
import { isUnmet } from '../domain/model/requirement'
import { bySeverity, isFixable } from '../domain/model/skill'
import { checkCollection } from '../engine/checks/collection'
import { checkEach, type CheckedSkill } from '../engine/checks/library'
import type { Reviewed } from '../engine/checks/rule'
import { Parsers } from '../engine/checks/syntax'
import { dataFolder } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { findSkills } from '../engine/skills/discovery'
import { DATABASE_FILE } from '../engine/store/damage'
import { openDatabase } from '../engine/store/database'
import { lastReviewed } from '../engine/store/runs'
import { zipAt } from '../engine/zips/named'
import type { Entry, Options } from './check-entry'
import { annotate, printSkills } from './check-output'
import { keepChanged } from './library/selection'
import { EXIT, print, printJson, tell, type Exit } from './output'

/** A static check creates no data folder. */
function reviewedSkills(): ReadonlyMap<string, Reviewed> {
  if (!existsSync(join(dataFolder(), DATABASE_FILE))) return new Map()
  const db = openDatabase(dataFolder())
  const reviewed = lastReviewed(db)
  db.close()
  return reviewed
}

function exitOf(entries: readonly Entry[]): Exit {
  const hasFailed = ({ findings, scripts, addresses }: Entry): boolean =>
    findings.some(({ severity }) => severity === 'error') ||
    scripts?.status === 'failed' ||
    (addresses?.some(isUnmet) ?? false)
  if (entries.some(({ unfixed }) => unfixed?.length)) return EXIT.badInput
  if (entries.some(hasFailed)) return EXIT.failed
  // In a library most skills have nothing to test. But tests were asked for, so finding none at all is not a pass.
  const isUnmeasured =
    entries.some(({ scripts }) => scripts?.status === 'not-measured') ||
    (entries.length > 0 && entries.every(({ scripts }) => scripts?.status === 'no-tests'))
  return isUnmeasured ? EXIT.notMeasured : EXIT.passed
}

export async function checkAll(given: string, options: Options): Promise<{ root: string; entries: readonly Entry[] }> {
  const env = await userEnvironment(true)
  const { root, skills: folders } = await findSkills(given)
  const { changed } = options
  // The others are checked too, since a skill is compared with its neighbours.
  const kept = new Set(changed === undefined ? folders : await keepChanged({ root, folders }, changed))
  if (kept.size === 0) return { root, entries: [] }
  const reviewed = reviewedSkills()
  const context = { parsers: new Parsers(Promise.resolve(env)), reviewed: () => reviewed, places: options.for ?? [] }
  const checked: CheckedSkill[] = []
  await checkEach(folders, context, (skill) => checked.push(skill))
  const fixes = new Map<string, Pick<Entry, 'fixed' | 'unfixed'>>()
  if (options.fix) {
    const { fixAll } = await import('../engine/checks/fixes')
    for (const { folder, findings } of checked.filter((each) => kept.has(each.folder)))
      fixes.set(folder, findings.some(isFixable) ? await fixAll(folder, context) : { fixed: [], unfixed: [] })
    // Check all again, because skills may share files.
    checked.length = 0
    await checkEach(folders, context, (skill) => checked.push(skill))
  }
  checked.sort((a, b) => (a.folder < b.folder ? -1 : 1))
  const compared = checkCollection(checked.flatMap(({ member }) => member ?? []))
  const shown = checked.filter(({ folder }) => kept.has(folder))
  const entries = shown.map(({ folder, name, findings, loadings, places, leftOut }): Entry => ({
    ...{ path: folder, name },
    findings: bySeverity([...findings, ...(compared.get(folder) ?? [])]),
    agents: loadings,
    places,
    leftOut,
    ...fixes.get(folder),
  }))

  if (options.scripts || options.links) {
    const { withScriptsAndLinks } = await import('./check-scripts')
    const abort = new AbortController()
    // The scripts run in their own process groups, which Ctrl+C does not reach.
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => abort.abort())
    try {
      for (const [index, entry] of entries.entries())
        entries[index] = await withScriptsAndLinks(entry, options, context, env, abort.signal)
    } finally {
      // An open parser would keep the command from ending after an error.
      context.parsers.close()
    }
  } else context.parsers.close()
  return { root, entries }
}

export async function check(given: string, options: Options): Promise<Exit> {
  if (options.allowNetwork && !options.scripts) throw refusal('cli.check.network-alone')
  const zip = zipAt(given)
  if (zip && options.fix) throw refusal('zip.no-fix', { zip })
  if (zip && options.changed !== undefined) throw refusal('changed.no-repository', { path: zip })
  const { root, entries } = zip
    ? await (await import('./check-zip')).checkZip(zip, (folder) => checkAll(folder, { ...options, isCopy: true }))
    : await checkAll(given, options)
  const asked = entries.find(({ path }) => path === root || entries.length === 1)
  if (options.json) await printJson(() => ({ skills: entries }))
  else if (entries.length > 0) printSkills(entries, asked, options.notes ?? asked !== undefined)
  if (process.env.GITHUB_ACTIONS === 'true') annotate(entries, options.json ? tell : print)
  return exitOf(entries)
}
