import type { RunComparison } from '../../domain/results/comparison'
import { readingOnce } from '../../engine/files/read-once'
import type { Db } from '../../engine/store/database'
import { closeDatabase } from '../../engine/store/owners'
import { changesLabel } from '../../messages/figures'
import { codeOf } from '../../messages/json'
import { say } from '../../messages/say'
import { changedCaseLines, comparisonAt, comparisonJson, exitOfComparison } from '../compare'
import { openStore } from '../opening'
import { EXIT, type Exit, type JsonOption } from '../output'
import { brokenEntry, printEntries, worstExit, type Entry } from './entries'
import type { Selection } from './selection'
import { labelsOf, printDetails, printTable, problemLines } from './table'

/** A new skill has nothing to compare, and that is no fault. */
const TOO_FEW_RUNS = ['cli.no-runs', 'compare.one-run']

interface Compared extends Entry {
  readonly comparison?: RunComparison
}

async function comparedAt(db: Db, folder: string): Promise<Compared> {
  try {
    const { name, comparison } = await comparisonAt(db, folder)
    return { path: folder, name, exitCode: exitOfComparison(comparison), comparison }
  } catch (thrown) {
    const entry = brokenEntry(folder, thrown)
    return TOO_FEW_RUNS.includes(codeOf(entry.error.message)) ? { ...entry, exitCode: EXIT.notMeasured } : entry
  }
}

function resultOf({ comparison, exitCode }: Compared): string {
  if (comparison) return changesLabel(comparison)
  return say(exitCode === EXIT.notMeasured ? 'library.compare.too-few' : 'library.state.error')
}

function detailLines({ comparison, error, exitCode }: Compared): string[] {
  if (comparison) return changedCaseLines(comparison).map((row) => row.replace(/^ {2}/gm, ''))
  return error && exitCode === EXIT.badInput ? problemLines(error) : []
}

/** Each skill's latest two runs. */
export async function compareLibrary(library: Selection, { json }: JsonOption): Promise<Exit> {
  const db = openStore()
  const entries: Compared[] = []
  await readingOnce(async () => {
    for (const folder of library.folders) entries.push(await comparedAt(db, folder))
  }).finally(() => closeDatabase(db))
  const labelOf = labelsOf(library, entries)
  if (json) await printEntries(entries, ({ comparison }) => comparison && comparisonJson(comparison))
  else if (entries.length > 0) {
    printTable(
      [say('library.column.skill'), say('library.column.changes')],
      entries.map((entry) => [labelOf(entry), resultOf(entry)]),
    )
    printDetails(entries.map((entry) => [labelOf(entry), detailLines(entry)]))
  }
  return worstExit(entries)
}
