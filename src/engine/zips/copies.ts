// The app works on a copy of a zip in the data folder. The copy is never deleted, so no edit to it is lost.
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import { hashOf } from '../files/hash'
import { readBytes } from '../files/text'
import { listSkillFiles } from '../skills/files'
import { readZip, unpack, type Zip } from '.'
import { copiesIn, noteCopy, noteOf } from './copy-notes'

function isUnedited({ files }: Zip, root: string): boolean {
  const paths = new Set(files.map(({ path }) => path))
  const isAdded = (path: string): boolean => !paths.has(path) && !path.endsWith('.DS_Store')
  try {
    return (
      files.every(({ path, content }) => readFileSync(join(root, path)).equals(content)) &&
      listSkillFiles(root, null).files.every(
        ({ path, executable }) =>
          !isAdded(path) && (!executable || files.some((file) => file.path === path && file.executable)),
      )
    )
  } catch {
    // A file was deleted or renamed.
    return false
  }
}

/** A folder with exactly what the zip holds. A copy that has been edited is left as it is, and another is made. */
export async function copyOfZip(path: string, dataFolder: string): Promise<string> {
  const bytes = readBytes(path, LIMITS.zipBytes)
  const zip = await readZip(path, bytes)
  const stem = join(copiesIn(dataFolder), hashOf(bytes).slice(0, 16))
  let edited: string | null = null
  for (let number = 1; ; number++) {
    const folder = `${stem}-${number}`
    const root = join(folder, zip.wrapper)
    // The note is written last, so a folder without one was left by a kill.
    if (!existsSync(noteOf(folder)) || !existsSync(folder)) {
      rmSync(folder, { recursive: true, force: true })
      unpack(zip, folder)
    } else if (!isUnedited(zip, root)) {
      edited = root
      continue
    }
    noteCopy(folder, { zip: path, edited })
    return root
  }
}
