import { join } from 'node:path'
import { EXPECTS, faultsAmong, type CaseFormat } from '../../domain/model/case'
import { sum } from '../../domain/model/statistics'
import { readCasesWhole, withoutForeign } from '../../engine/cases'
import { WRITERS } from '../../engine/cases/export'
import type { CasesRead } from '../../engine/cases/format'
import { readingOnce } from '../../engine/files/read-once'
import { skillNameAt } from '../../engine/skills/source'
import { groupLabel } from '../../messages/case'
import { refusal } from '../../messages/problem'
import { say, words } from '../../messages/say'
import { exitOfCases, writeOut, type CasesOptions } from '../cases'
import { print, tell, type Exit } from '../output'
import { brokenEntry, printEntries, worstExit, type Entry } from './entries'
import { pathIn, type Selection } from './selection'
import { labelsOf, printDetails, printTable, problemLines, type Detail } from './table'

interface Listed extends Entry {
  readonly read?: CasesRead
}

function listedAt(folder: string): Listed {
  try {
    const name = skillNameAt(folder)
    const { cases, problems } = readCasesWhole(folder, name)
    return { path: folder, name, exitCode: exitOfCases({ cases, problems }), read: { cases, problems } }
  } catch (error) {
    return brokenEntry(folder, error)
  }
}

/** Other tools take one skill's cases a file, so each skill gets a folder. */
async function converted(library: Selection, entry: Listed, format: CaseFormat, out?: string): Promise<Listed> {
  const { path: folder, name, read } = entry
  if (!read?.cases.length) return entry
  // A linked skill lies outside the library, but its cases must not land outside `out`.
  const below = pathIn(library, folder).replace(/^(\.\.(\/|$))+/, '')
  try {
    await writeOut({ ...read, folder, name }, format, out && join(out, below), true)
    return entry
  } catch (error) {
    return brokenEntry(folder, error)
  }
}

function detailLines({ read, error }: Listed): string[] {
  if (error) return problemLines(error)
  return faultsAmong(read?.problems ?? []).map(({ file, line, message }) => `${file}:${line}: ${words(message)}`)
}

function countsOf({ read }: Listed): string[] {
  if (!read) return [say('library.state.error')]
  if (read.cases.length === 0) return [say('library.state.no-cases')]
  const kinds = EXPECTS.map((expect) => read.cases.filter((each) => each.expect === expect))
  return [read.cases, ...kinds].map(({ length }) => String(length))
}

export async function libraryCases(library: Selection, { json, format, out }: CasesOptions): Promise<Exit> {
  if (out && !format) throw refusal('cli.cases.no-format')
  if (format && !out && !WRITERS[format].makesFolders) throw refusal('library.cases.no-out')
  const entries = await readingOnce(() => Promise.resolve(library.folders.map(listedAt)))
  const labelOf = labelsOf(library, entries)
  const details = (): Detail[] => entries.map((entry) => [labelOf(entry), detailLines(entry)])
  if (json) await printEntries(entries, ({ read }) => read && withoutForeign(read))
  else if (format) {
    for (const [index, entry] of entries.entries()) entries[index] = await converted(library, entry, format, out)
    printDetails(details(), tell)
  } else if (entries.length > 0) {
    printTable(
      [say('library.column.skill'), say('library.column.cases'), ...EXPECTS.map(groupLabel)],
      entries.map((entry) => [labelOf(entry), ...countsOf(entry)]),
    )
    printDetails(details())
    const all = entries.flatMap(({ read }) => read ?? [])
    const totals = say('cli.cases.totals', {
      cases: sum(all.map(({ cases }) => cases.length)),
      problems: sum(all.map(({ problems }) => faultsAmong(problems).length)),
    })
    print(`\n${say('cli.check.totals', { count: entries.length, totals })}`)
  }
  return worstExit(entries)
}
