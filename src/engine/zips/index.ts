import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, parse, posix } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { causeOf, refusal } from '../../messages/problem'
import { asText, readBytes } from '../files/text'
import { MISNAMED, SKILL_FILE } from '../skills/discovery'
import { parseSkillText, textField } from '../skills/front-matter'
import { listZip } from './directory'
import { safePaths } from './names'

export interface ZipFile {
  readonly path: string
  readonly content: Buffer
  readonly executable: boolean
}

/** A zip that is safe to unpack, and has been read in full. */
export interface Zip {
  readonly name: string
  readonly files: readonly ZipFile[]
  /** The folder to unpack it into, where the skill has no top folder of its own. Else empty. */
  readonly wrapper: string
}

const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,79}$/u

function wrapperOf(files: readonly ZipFile[], zip: string): string {
  const main = files.find(({ path }) => path === SKILL_FILE) ?? files.find(({ path }) => MISNAMED.test(path))
  if (!main) return ''
  const declared = textField(parseSkillText(asText(main.content)?.replace(/\r\n?/g, '\n') ?? ''), 'name')
  return [declared?.trim(), parse(zip).name].find((name) => name && PLAIN_NAME.test(name)) ?? 'skill'
}

/** It writes nothing, so every refusal comes before any file is unpacked. */
export async function readZip(path: string, bytes = readBytes(path, LIMITS.zipBytes)): Promise<Zip> {
  const zip = basename(path)
  const entries = [...safePaths(await listZip(bytes, zip), zip)]
  if (!entries.some(([file]) => MISNAMED.test(posix.basename(file)))) throw refusal('zip.no-skill', { zip })
  const files: ZipFile[] = []
  // A zip from Windows has no modes, so its scripts are not executable wherever it is unpacked.
  for (const [path, { read, mode }] of entries)
    files.push({ path, content: await read(), executable: (mode & 0o100) > 0 })
  return { name: zip, files, wrapper: wrapperOf(files, zip) }
}

/** Into a folder that is new. Returns the folder that stands for the zip's root. */
export function unpack({ name, files, wrapper }: Zip, folder: string): string {
  const root = join(folder, wrapper)
  try {
    for (const { path, content, executable } of files) {
      mkdirSync(dirname(join(root, path)), { recursive: true })
      writeFileSync(join(root, path), content, { flag: 'wx', mode: executable ? 0o755 : 0o644 })
    }
  } catch (error) {
    rmSync(folder, { recursive: true, force: true })
    throw refusal('zip.not-unpacked', { zip: name, cause: causeOf(error) })
  }
  return realpathSync.native(root)
}

/** The copy is gone afterwards, so `work` must not change it on the user's behalf. */
export async function whileUnpacked<Result>(zip: Zip, work: (root: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'skillwalk-zip-'))
  try {
    return await work(unpack(zip, join(folder, 'files')))
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  }
}
