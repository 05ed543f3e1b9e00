import { readdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import type { Case } from '../../domain/case'
import { LIMITS } from '../../domain/limits'
import { problemOf } from '../../domain/problem'
import { counted } from '../../domain/words'
import { readText } from '../text'
import { readChecklist } from './checklist'
import { promptId, type Reading } from './format'
import { readYamlCases } from './yaml'

export const MANUAL_CASES = /(^|\/)manual[_-]cases\.md$/i
const GOLDEN_CASES = /(^|\/)golden[_-]cases\.md$/i
const YAML = /\.ya?ml$/i

/** Null when the file turns out to hold something other than cases. One that the user chose is always read as cases. */
export function readCaseFile(folder: string, path: string, skillName: string | null, isChosen = false): Reading | null {
  try {
    const file = { path, text: readText(join(folder, path)), skillName }
    return YAML.test(path) ? readYamlCases(file, isChosen) : readChecklist(file)
  } catch (error) {
    if (!isChosen && YAML.test(path) && !/case/i.test(path)) return null
    const { message, remedy } = problemOf(error)
    return { cases: [], problems: [{ file: path, line: 1, message: `${message} ${remedy}` }] }
  }
}

/** Gives every case its own id, and drops those past a limit. */
export function mergeReadings(readings: readonly Reading[]): Reading {
  const problems = readings.flatMap((reading) => reading.problems)
  const cases = new Map<string, Case>()
  for (const each of readings.flatMap((reading) => reading.cases)) {
    const report = (message: string): number => problems.push({ file: '', line: 1, ...each.source, message })
    if (cases.size === LIMITS.cases) {
      report(`This case and all after it were skipped: the limit is ${counted(LIMITS.cases, 'case')}.`)
      break
    }
    if (each.prompt.length > LIMITS.promptCharacters) {
      report(`This case was skipped: its prompt is over ${counted(LIMITS.promptCharacters, 'character')}. Shorten it.`)
      continue
    }
    const twin = cases.get(each.id)
    const there = `${twin?.source?.file}:${twin?.source?.line}`
    if (twin && each.id !== promptId(each.prompt)) report(`The id “${each.id}” is also used at ${there}. Change one.`)
    else if (twin && twin.expect !== each.expect && ![twin.expect, each.expect].includes('unspecified')) {
      report(`The same prompt at ${there} expects the opposite. Delete one.`)
    }
    let id = each.id
    for (let copy = 2; cases.has(id); copy++) id = `${each.id}-${copy}`
    cases.set(id, { ...each, id })
  }
  return { cases: [...cases.values()], problems }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith('.'))
      .sort()
  } catch {
    // The checks report a folder that cannot be read.
    return []
  }
}

function pathsIn(folder: string): string[] {
  return [...namesIn(folder), ...namesIn(join(folder, 'tests')).map((name) => posix.join('tests', name))]
}

/** Where cases may be: the skill's root, then its tests folder. */
export function candidateFiles(folder: string, paths = pathsIn(folder)): string[] {
  const placed = ['', 'tests/'].flatMap((place) =>
    paths.filter((path) => path.startsWith(place) && /^[^./][^/]*$/.test(path.slice(place.length))),
  )
  return [MANUAL_CASES, YAML, GOLDEN_CASES].flatMap((kind) => placed.filter((path) => kind.test(path)))
}

export function readCases(folder: string, skillName: string, paths?: string[]): Reading & { files: string[] } {
  const readings = new Map<string, Reading>()
  for (const path of candidateFiles(folder, paths)) {
    const reading = readCaseFile(folder, path, skillName)
    if (reading) readings.set(path, reading)
  }
  return { ...mergeReadings([...readings.values()]), files: [...readings.keys()] }
}
