import ignore, { type Ignore } from 'ignore'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { ancestorsOf, pathFrom } from '../paths'
import { gitFolderOf, textAt } from './origin'

function excludesOf(repository: string): string[] {
  const settings = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git')
  const own = gitFolderOf(repository)
  const chosen = [join(own, 'config'), join(homedir(), '.gitconfig'), join(settings, 'config')]
    .map((path) => /^\s*excludesfile\s*=\s*"?([^"\r\n]+)/im.exec(textAt(path))?.[1])
    .find(Boolean)
  return [chosen?.replace(/^~/, homedir()) ?? join(settings, 'ignore'), join(own, 'info', 'exclude')]
}

/**
 * Whether git would ignore a path of the skill, or would once the folder is in a repository.
 * Git is not asked, since a repository's settings can run programs.
 */
export function ignoredIn(folder: string, repository: string | null): (path: string) => boolean {
  const top = repository ?? folder
  const read = new Map<string, Ignore>()
  function rulesOf(above: string): Ignore {
    const files = (): string[] => [...(above === repository ? excludesOf(above) : []), join(above, '.gitignore')]
    const rules = read.get(above) ?? ignore({ allowRelativePaths: true }).add(files().map(textAt).join('\n'))
    read.set(above, rules)
    return rules
  }
  return (path) => {
    const file = join(folder, path)
    // The nearest file that speaks of it decides.
    const verdicts = ancestorsOf(dirname(file), top).map((above) => rulesOf(above).test(pathFrom(above, file)))
    return verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false
  }
}
