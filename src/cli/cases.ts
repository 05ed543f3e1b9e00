import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { EXPECTS, faultsAmong, type CaseFormat } from '../domain/model/case'
import { causeOf, refusal } from '../messages/problem'
import { oneLine } from '../domain/model/words'
import { readCasesWhole, wholeCasesIn, withoutForeign } from '../engine/cases'
import { CaseFiles } from '../engine/cases/case-files'
import { exportCases, writeCaseFolders, WRITERS } from '../engine/cases/export'
import type { CasesRead } from '../engine/cases/format'
import { formatOf } from '../engine/cases/formats'
import { ancestorsOf, pathFrom } from '../engine/paths'
import { findSkill, SKILL_FILE } from '../engine/skills/discovery'
import { repositoryOf } from '../engine/skills/files'
import { readSettings } from '../engine/skills/settings'
import { skillNameAt } from '../engine/skills/source'
import { groupLabel } from '../messages/case'
import { inLanguage } from '../messages/language'
import { phrase } from '../messages/phrase'
import { say, words } from '../messages/say'
import { columnWidth, padded } from './columns'
import { EXIT, print, printJson, tell, write, type Exit, type JsonOption } from './output'

export interface CasesOptions extends JsonOption {
  readonly format?: CaseFormat
  readonly out?: string
}

type Found = CasesRead & { readonly folder: string; readonly name: string | null }

function readOneFile(path: string): Found {
  if (!formatOf(path)) {
    throw refusal('cli.cases.not-a-case-file', { path })
  }
  const skill = ancestorsOf(dirname(path))
    .slice(0, 4)
    .find((folder) => existsSync(join(folder, SKILL_FILE)))
  const folder = skill ?? dirname(path)
  const name = skill ? skillNameAt(skill) : null
  const file = pathFrom(folder, path)
  const { cases, problems } = wholeCasesIn(
    new CaseFiles(folder, name),
    [
      {
        path: file,
        standing: 'meant',
        pointed: readSettings(folder, repositoryOf(folder)).caseFiles[file] || undefined,
      },
    ],
    repositoryOf(folder),
  )
  const isEmpty = cases.length + faultsAmong(problems).length === 0
  return {
    folder,
    name,
    cases,
    problems: [...problems, ...(isEmpty ? [{ file, line: 1, message: phrase('cli.cases.empty') }] : [])],
  }
}

async function read(path: string): Promise<Found> {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() && basename(path) !== SKILL_FILE)
    return readOneFile(resolve(path))
  const folder = await findSkill(path)
  const name = skillNameAt(folder)
  return { folder, name, ...readCasesWhole(folder, name) }
}

/** With `isFolder`, a format of one file is written into `out` under its usual name. */
export async function writeOut(
  { cases, folder, name }: Found,
  format: CaseFormat,
  out: string | undefined,
  isFolder = false,
): Promise<void> {
  const { makesFolders } = WRITERS[format]
  if (!name && makesFolders) throw refusal('cli.cases.no-skill-name')
  const exported = await inLanguage('en', () => exportCases(cases, name ?? basename(folder), format))
  const [[file, text] = ['', '']] = Object.entries(exported.files)
  const target = makesFolders ? (out ?? join(folder, 'evals')) : out && (isFolder ? join(out, file) : out)
  const { count, losses } = target && makesFolders ? writeCaseFolders(exported, target) : exported
  if (!target) write(text)
  else if (!makesFolders) {
    try {
      if (isFolder) mkdirSync(dirname(target), { recursive: true })
      writeFileSync(target, text, { flag: 'wx' })
    } catch (error) {
      throw refusal('cli.cases.not-written', { cause: causeOf(error) })
    }
  }
  for (const loss of losses) tell(words(loss))
  tell(target ? say('cli.cases.wrote-to', { count, target }) : say('cli.cases.wrote', { count }))
}

/** One long id does not widen the column for all. */
const LONGEST_ID = 40

function printCases({ cases, problems }: Found): void {
  const kindWidth = columnWidth(EXPECTS.map(groupLabel), 0)
  const idWidth = Math.min(
    LONGEST_ID,
    columnWidth(
      cases.map(({ id }) => oneLine(id)),
      16,
    ),
  )
  for (const { id, expect, prompt, source } of cases) {
    const lead = `${padded(groupLabel(expect), kindWidth)} ${padded(oneLine(id), idWidth)}`
    print(`${lead} ${oneLine(prompt)}  (${source?.file}:${source?.line})`)
  }
  print(say('cli.cases.totals', { cases: cases.length, problems: faultsAmong(problems).length }))
}

export function exitOfCases({ cases, problems }: CasesRead): Exit {
  if (faultsAmong(problems).length === 0) return EXIT.passed
  return cases.length === 0 ? EXIT.badInput : EXIT.failed
}

export async function cases(path: string, { json, format, out }: CasesOptions): Promise<Exit> {
  if (out && !format) throw refusal('cli.cases.no-format')
  const found = await read(path)
  const { cases, problems } = found
  const faults = faultsAmong(problems)
  if (json) await printJson(() => withoutForeign({ cases, problems }))
  else {
    for (const { file, line, message, isNote } of problems)
      tell(`${file}:${line}: ${isNote ? say('cli.cases.note', { message }) : words(message)}`)
    if (format && (cases.length > 0 || faults.length === 0)) await writeOut(found, format, out)
    else if (!format) printCases(found)
  }
  return exitOfCases(found)
}
