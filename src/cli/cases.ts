import { existsSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { faultsAmong, type CaseFormat } from '../domain/model/case'
import { messageOf } from '../domain/model/problem'
import { Refusal } from '../messages/problem'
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
import { counted } from '../messages/amounts'
import { words } from '../messages/say'
import { EXIT, print, printJson, tell, write, type Exit, type JsonOption } from './output'

interface Options extends JsonOption {
  readonly format?: CaseFormat
  readonly out?: string
}

type Found = CasesRead & { readonly folder: string; readonly name: string | null }

function readOneFile(path: string): Found {
  if (!formatOf(path)) {
    throw new Refusal({
      message: `${path} is not a case file.`,
      remedy: 'Give a Markdown checklist, or cases in YAML, JSON, JSON Lines, CSV or .xlsx.',
    })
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
    problems: [...problems, ...(isEmpty ? [{ file, line: 1, message: 'The file holds no case. Add one.' }] : [])],
  }
}

async function read(path: string): Promise<Found> {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() && basename(path) !== SKILL_FILE)
    return readOneFile(resolve(path))
  const folder = await findSkill(path)
  const name = skillNameAt(folder)
  return { folder, name, ...readCasesWhole(folder, name) }
}

function writeOut({ cases, folder, name }: Found, format: CaseFormat, out: string | undefined): void {
  const { makesFolders } = WRITERS[format]
  if (!name && makesFolders)
    throw new Refusal({ message: 'These graders need the skill’s name.', remedy: 'Give the skill’s folder.' })
  const exported = exportCases(cases, name ?? basename(folder), format)
  const target = makesFolders ? (out ?? join(folder, 'evals')) : out
  const [text = ''] = Object.values(exported.files)
  const { count, losses } = target && makesFolders ? writeCaseFolders(exported, target) : exported
  if (!target) write(text)
  else if (!makesFolders) {
    try {
      writeFileSync(target, text, { flag: 'wx' })
    } catch (error) {
      throw new Refusal({
        message: `The cases were not written: ${messageOf(error)}.`,
        remedy: 'Give --out a new file, in a folder that exists.',
      })
    }
  }
  for (const line of [...losses.map(words), `Wrote ${counted(count, 'case')}${target ? ` to ${target}` : ''}.`])
    tell(line)
}

export async function cases(path: string, { json, format, out }: Options): Promise<Exit> {
  if (out && !format) throw new Refusal({ message: '--out needs a format.', remedy: 'Add --format.' })
  const found = await read(path)
  const { cases, problems } = found
  const faults = faultsAmong(problems)
  if (json) printJson(withoutForeign({ cases, problems }))
  else {
    for (const { file, line, message, isNote } of problems)
      tell(`${file}:${line}: ${isNote ? 'note: ' : ''}${words(message)}`)
    if (format && (cases.length > 0 || faults.length === 0)) writeOut(found, format, out)
    else if (!format) {
      for (const { id, expect, prompt, source } of cases) {
        print(`${expect.padEnd(12)} ${oneLine(id).padEnd(16)} ${oneLine(prompt)}  (${source?.file}:${source?.line})`)
      }
      print(`${counted(cases.length, 'case')}, ${counted(faults.length, 'problem')}`)
    }
  }
  if (faults.length === 0) return EXIT.passed
  return cases.length === 0 ? EXIT.badInput : EXIT.failed
}
