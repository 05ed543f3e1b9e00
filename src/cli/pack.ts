import { statSync } from 'node:fs'
import { extname, join, resolve } from 'node:path'
import type { Gate } from '../domain/gate/gate'
import { releaseOf } from '../domain/gate/release'
import { ZIP_NAME, type Pack } from '../domain/model/pack'
import type { PlaceId } from '../domain/model/place'
import { revisionLabel } from '../domain/model/skill'
import { oneLine } from '../domain/model/words'
import { Parsers } from '../engine/checks/syntax'
import { replaceFile } from '../engine/files/text'
import { assertPackPath, packSkill } from '../engine/packing'
import { userEnvironment } from '../engine/process/environment'
import { findSkills } from '../engine/skills/discovery'
import { skillNameAt } from '../engine/skills/source'
import type { Db } from '../engine/store/database'
import { closeDatabase } from '../engine/store/owners'
import { omissionGroups } from '../messages/omissions'
import { packSize, packStanding } from '../messages/pack'
import { refusal } from '../messages/problem'
import { say, words } from '../messages/say'
import { findingLine } from './check-output'
import { gather } from './gathering'
import { brokenEntry, worstExit } from './library/entries'
import { keepChanged, type ChangedOption } from './library/selection'
import { openStore } from './opening'
import { EXIT, print, printJson, type Exit, type JsonOption } from './output'

interface Options extends JsonOption, ChangedOption {
  readonly out: string
  readonly for?: readonly PlaceId[]
}

interface Made extends Pack {
  readonly path: string
  readonly out: string
  readonly gate: Gate
}

type Failed = ReturnType<typeof brokenEntry>

type Packing = Parameters<typeof packSkill>[1]

async function packOne(db: Db, path: string, outOf: (name: string) => string, packing: Packing): Promise<Made> {
  const { inspection, gathered } = await gather(db, path)
  const out = outOf(inspection.skill.name)
  assertPackPath(out, inspection)
  const { content, ...made } = await packSkill(inspection, packing)
  if (content) replaceFile(out, content)
  return { ...made, path, out, gate: releaseOf(gathered.facts).gate }
}

function jsonOf(entry: Made | Failed, isLibrary: boolean): object {
  if ('error' in entry) return entry
  const { name, path, out, zip, gate, ...rest } = entry
  const written = { out: zip && out, bytes: zip?.bytes ?? null, sha256: zip?.sha256 ?? null }
  const listed = { path, name, ...(isLibrary && { exitCode: exitOf(entry) }) }
  return { ...listed, ...written, signedOff: gate.signOff !== null, signOff: gate.signOff, ready: gate.ready, ...rest }
}

function printEntry(entry: Made | Failed, isAlone: boolean): void {
  if ('error' in entry) {
    const { name, error } = entry
    return print(`${say('cli.pair', { name, text: error.message })}\n    ${words(error.remedy)}`)
  }
  const { name, path, out, zip, revision, files, leftOut, findings, gate } = entry
  for (const finding of findings) if (finding.severity !== 'note') print(findingLine(path, finding))
  if (!zip || !revision) return print(say('pack.not-written', { name, out }))
  print(say('pack.wrote', { name, out, size: packSize(files.length, zip.bytes) }))
  for (const { title, firstFew } of isAlone ? omissionGroups(leftOut) : [])
    print(`    ${oneLine(say('pack.left-out-group', { title, paths: firstFew }))}`)
  print(`    ${packStanding(gate, revisionLabel(revision))}`)
}

/** Whether `--out` names one zip, and not a folder for them. */
function namesFile(out: string, needsFolder: boolean): boolean {
  const stats = statSync(out, { throwIfNoEntry: false })
  const isFile = stats ? !stats.isDirectory() : ZIP_NAME.test(out) || (!needsFolder && extname(out) !== '')
  if (isFile && needsFolder) throw refusal('pack.needs-folder', { path: out })
  return isFile
}

const exitOf = (entry: Made | Failed): Exit =>
  'error' in entry ? EXIT.badInput : entry.zip ? EXIT.passed : EXIT.failed

export async function pack(given: string, { out: typed, for: places = [], changed, json }: Options): Promise<Exit> {
  const { root, skills } = await findSkills(given)
  const needsFolder = skills[0] !== root && (skills.length > 1 || !ZIP_NAME.test(typed))
  const isLibrary = needsFolder || changed !== undefined
  const all = skills[0] === root ? [root] : skills
  const out = resolve(typed)
  const isFile = namesFile(out, needsFolder)
  const folders = changed === undefined ? all : await keepChanged({ root, folders: all }, changed)
  const keyOf = (name: string): string => name.normalize('NFC').toLowerCase()
  const byName = Map.groupBy(all, (folder) => keyOf(skillNameAt(folder)))
  function outOf(name: string): string {
    const namesakes = byName.get(keyOf(name)) ?? []
    if (namesakes.length > 1) throw refusal('pack.same-name', { name, folders: namesakes })
    return isFile ? out : join(out, `${name}.zip`)
  }
  const env = await userEnvironment(true)
  const parsers = new Parsers(Promise.resolve(env))
  const db = openStore()
  const entries: (Made | Failed)[] = []
  try {
    for (const path of folders) {
      const entry = await packOne(db, path, outOf, { parsers, env, places }).catch((error: unknown): Failed => {
        if (!isLibrary) throw error
        return brokenEntry(path, error)
      })
      entries.push(entry)
      if (!json) printEntry(entry, !isLibrary)
    }
  } finally {
    parsers.close()
    closeDatabase(db)
  }
  const exits = entries.map(exitOf)
  const fields = (): object[] => entries.map((entry) => jsonOf(entry, isLibrary))
  if (json) await printJson(() => (isLibrary ? { skills: fields() } : (fields()[0] ?? {})))
  else if (isLibrary && entries.length > 0)
    print(say('pack.totals', { packed: exits.filter((exit) => exit === EXIT.passed).length, count: exits.length }))
  return worstExit(exits.map((exitCode) => ({ exitCode })))
}
