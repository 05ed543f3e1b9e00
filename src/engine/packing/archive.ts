// Nothing here may depend on the machine, so that one revision always gives the same bytes.
// Its Node build declares a `require` that clashes with the bundle's.
import { zipSync, type Zippable } from 'fflate/browser'
import ignore from 'ignore'
import { isUtf8 } from 'node:buffer'
import { join } from 'node:path'
import { ancestorsOf, pathFrom } from '../paths'
import { isTracked, textAt } from '../skills/origin'
import { PACK_MARK } from '../skills/packs'
import type { Snapshot, SnapshotFile } from '../skills/revision'
import type { SkillSource } from '../skills/source'

const UNIX = 3
const [PLAIN, EXECUTABLE] = [0o100644, 0o100755]
/** A zip stores the clock's reading, so a time without a zone is written alike in every zone. */
const TIME = '2000-01-01T12:00'
/** `#!`, then ELF and Mach-O programs. */
const STARTS_PROGRAM = /^(2321|7f454c46|c[ef]faedfe|cafebabe)/
const SHELL_SCRIPT = /\.(sh|bash|zsh|command)$|(^|\/)(scripts|bin)\/[a-z\d_-]+$/

/** By its content and name, since Windows has no execute bit and some disks set it on everything. */
const canBeRun = ({ path, content }: SnapshotFile): boolean =>
  STARTS_PROGRAM.test(content.toString('hex', 0, 4)) || SHELL_SCRIPT.test(path)

/** Whether `.gitattributes` gives this file CRLF on every system. */
function wantsCrlf(path: string, repository: string): boolean {
  return ancestorsOf(join(path, '..'), repository).some((folder) => {
    const patterns = textAt(join(folder, '.gitattributes')).match(/^\S+(?=[ \t].*\beol=crlf\b)/gm) ?? []
    return ignore().add(patterns).ignores(pathFrom(folder, path))
  })
}

/** Git for Windows checks text out with CRLF. The pack has what any other checkout has. */
function asCommitted({ folder, repository }: SkillSource, { path, content }: SnapshotFile): Buffer {
  if (!repository || !content.includes('\r\n') || !isUtf8(content)) return content
  const text = content.toString().replaceAll('\r\n', '\n')
  return isTracked(repository, text) && !wantsCrlf(join(folder, path), repository) ? Buffer.from(text) : content
}

/** The files under one top folder, which has the skill's name. */
export function archiveOf(skill: SkillSource, { name, files }: Snapshot): Buffer {
  const entries = files
    // macOS may list a name with its accents apart.
    .map((file) => ({ file, path: `${name}/${file.path}`.normalize('NFC') }))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ file, path }, index): [string, Zippable[string]] => [
      path,
      [
        asCommitted(skill, file),
        {
          attrs: (canBeRun(file) ? EXECUTABLE : PLAIN) * 0x10000,
          ...(index === 0 && { extra: { [PACK_MARK.id]: Buffer.from(PACK_MARK.text) } }),
        },
      ],
    ])
  return Buffer.from(zipSync(Object.fromEntries(entries), { os: UNIX, mtime: TIME, level: 6 }))
}
