import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { Refusal } from '../domain/problem'
import { counted, oneLine } from '../domain/words'
import { mergeReadings, readCaseFile, readCases } from '../engine/cases'
import type { Reading } from '../engine/cases/format'
import { findSkill, SKILL_FILE } from '../engine/skills/discovery'
import { skillNameAt } from '../engine/skills/source'
import { EXIT, print, printJson, tell, type Exit, type JsonOption } from './output'

function readOneFile(path: string): Reading {
  const skill = [dirname(path), dirname(dirname(path))].find((folder) => existsSync(join(folder, SKILL_FILE)))
  const folder = skill ?? dirname(path)
  const name = skill ? skillNameAt(skill) : null
  const reading = /\.(md|markdown|ya?ml)$/i.test(path) && readCaseFile(folder, relative(folder, path), name, true)
  if (!reading) throw new Refusal(`${path} is not a case file.`, 'Give a Markdown checklist, or a YAML list of cases.')
  if (reading.cases.length + reading.problems.length > 0) return mergeReadings([reading])
  return { cases: [], problems: [{ file: basename(path), line: 1, message: 'The file holds no case. Add one.' }] }
}

async function read(path: string): Promise<Reading> {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() && basename(path) !== SKILL_FILE)
    return readOneFile(resolve(path))
  const folder = await findSkill(path)
  return readCases(folder, skillNameAt(folder))
}

export async function cases(path: string, { json }: JsonOption): Promise<Exit> {
  const { cases, problems } = await read(path)
  if (json) printJson({ cases, problems })
  else {
    for (const { id, expect, prompt } of cases) print(`${expect.padEnd(12)} ${id.padEnd(16)} ${oneLine(prompt)}`)
    for (const { file, line, message } of problems) tell(`${file}:${line}: ${message}`)
    print(`${counted(cases.length, 'case')}, ${counted(problems.length, 'problem')}`)
  }
  if (problems.length === 0) return EXIT.passed
  return cases.length === 0 ? EXIT.badInput : EXIT.failed
}
