import ignore, { type Ignore } from 'ignore'
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { once } from '../files/read-once'
import { ancestorsOf, slashed } from '../paths'
import type { SkillFiles } from './files'
import { gitFolderOf, textAt } from './origin'

function excludesOf(repository: string): string[] {
  const settings = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git')
  const own = gitFolderOf(repository)
  const chosen = [join(own, 'config'), join(homedir(), '.gitconfig'), join(settings, 'config')]
    .map((path) => /^\s*excludesfile\s*=\s*"?([^"\r\n]+)/im.exec(textAt(path))?.[1])
    .find(Boolean)
  return [chosen?.replace(/^~/, homedir()) ?? join(settings, 'ignore'), join(own, 'info', 'exclude')]
}

function rulesIn(place: string, isRepository: boolean): Ignore | null {
  const files = [...(isRepository ? excludesOf(place) : []), join(place, '.gitignore')]
  const text = files.map(textAt).join('\n').trim()
  return text ? ignore({ allowRelativePaths: true }).add(text) : null
}

/**
 * Whether git would ignore a path of the skill, or would once the folder is in a repository.
 * Git is not asked, since a repository's settings can run programs.
 */
export function ignoredIn(folder: string, { files, repository }: SkillFiles): (path: string) => boolean {
  const inside = files.flatMap(({ path }) => (basename(path) === '.gitignore' ? [dirname(join(folder, path))] : []))
  // The nearest file that speaks of a path decides.
  const nearestFirst = [...new Set([...inside, ...ancestorsOf(folder, repository ?? folder)])].sort(
    (a, b) => b.length - a.length,
  )
  const layers = nearestFirst.flatMap((place) => {
    const rules = once(`ignored ${place}`, () => rulesIn(place, place === repository))
    return rules ? [{ rules, prefix: slashed(join(place, '/')) }] : []
  })
  const root = slashed(join(folder, '/'))
  return (path) => {
    const file = root + path
    const verdicts = layers.flatMap(({ rules, prefix }) =>
      file.startsWith(prefix) ? [rules.test(file.slice(prefix.length))] : [],
    )
    return verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false
  }
}
