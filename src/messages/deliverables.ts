import type { Oddity } from '../domain/judge/outline'
import type { LeftOut } from '../domain/model/deliverables'
import { LIMITS } from '../domain/model/limits'
import { clip } from '../domain/model/words'
import { megabytes, sizeLabel } from './amounts'
import { withAside } from './joined'
import { say, words } from './say'

export function firstFew(names: readonly string[]): string {
  return say('list.first-few', { names: names.slice(0, 3), more: Math.max(0, names.length - 3) })
}

export function leftOutText(note: LeftOut): string {
  if (note.code === 'unlisted') return say('left-out.unlisted', note)
  const isLarge = note.code === 'large'
  return say(`left-out.${note.code}`, {
    names: firstFew(note.files.map(({ path, bytes }) => (isLarge ? words(withAside(path, sizeLabel(bytes))) : path))),
    limit: megabytes(isLarge ? LIMITS.producedFileBytes : LIMITS.producedBytes),
    files: LIMITS.producedFiles,
  })
}

export function oddityText({ code, parts }: Oddity): string {
  const names = parts.map((part) => {
    const [kind, name = ''] = part.split(/ (.*)/s)
    return say('oddity.part', { kind, name: clip(name, 40) })
  })
  return say(`oddity.${code}`, { parts: firstFew(names) })
}
