import { join, posix } from 'node:path'
import { faultsAmong } from '../../domain/model/case'
import type { Finding } from '../../domain/model/skill'
import { problem } from '../../messages/phrase'
import type { Subject } from '../checks/rule'
import { textAt } from '../skills/origin'
import { SHIPPED } from '../skills/places'

/**
 * Fixtures, checkers and some case files are left out only because the cases or the settings name them. Where those
 * cannot be read, a file that they name and the skill does not would be packed with the answers in it.
 */
export function strayCaseFiles({ folder, mainFile, cases, settings, belonging, texts }: Subject): Finding[] {
  const faults = [...faultsAmong(cases.problems), ...settings.problems]
  const packed = belonging.files.map(({ path }) => path)
  const doubtful = packed.filter((path) => path !== mainFile && !SHIPPED.test(path) && !path.startsWith('scripts/'))
  const isUsed = (path: string): boolean =>
    packed.some((other) => other !== path && texts.get(other)?.text.includes(posix.basename(path)))
  return [...Map.groupBy(faults, ({ file }) => file)].flatMap(([file, [first]]) => {
    const text = textAt(join(folder, file))
    return doubtful
      .filter((path) => text.includes(posix.basename(path)) && !isUsed(path))
      .map((path): Finding => ({
        ...{ rule: 'case-file', severity: 'error', file, line: first?.line ?? 1, excerpt: '' },
        ...problem('pack.stray', { path, file }),
      }))
  })
}
