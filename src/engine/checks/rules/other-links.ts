import { posix } from 'node:path'
import { phrase, problem } from '../../../messages/phrase'
import { parseMarkdown } from '../../skills/markdown'
import { linesOf, rewriting } from '../fixes/edits'
import { isOnlyFileEndingIn, withLink } from '../fixes/paths'
import { definitionLines, findMentions } from '../mentions'
import { pathInSkill, shippedIn } from '../resolve'
import type { Report, Rule } from '../rule'

const RELATIVE_LINK = /(?:\]\(|\]: *<?)(?!https?:|#)([^)\s#<>]+)/g
const TEMPLATE = /template|example|sample|(^|\/)assets\//i

/** Links in the skill's other Markdown files. Many are samples, so only one whose file ships elsewhere is reported. */
export const otherLinks: Rule = {
  id: 'other-links',
  check(skill) {
    const documents = [...skill.texts.values()].filter(
      ({ path, text }) =>
        path.endsWith('.md') &&
        path !== skill.mainFile &&
        !TEMPLATE.test(path) &&
        !skill.belonging.leftOut.has(path) &&
        text.search(RELATIVE_LINK) >= 0,
    )
    if (documents.length === 0) return []
    const { exact: shipped, anyCase } = shippedIn(skill)
    return documents.flatMap(({ path: file, text }) => {
      const misplaced = (target: string): string | undefined => {
        const path = pathInSkill(target, skill)
        if (!path) return undefined
        // An agent tries the skill's root too.
        const candidates = [posix.join(posix.dirname(file), path), path]
        if (candidates.some((each) => shipped.get(each) === each) || /(^|\/)(skill|readme|index)\.md$/i.test(path))
          return undefined
        return candidates[0]?.startsWith('..') ? undefined : anyCase.get(posix.basename(path).toLowerCase())
      }
      // Parsing is slow, so a cheap search for suspects comes first.
      if (![...text.matchAll(RELATIVE_LINK)].some(([, target = '']) => misplaced(target))) return []
      const parsed = parseMarkdown(text)
      const broken = findMentions(text, parsed).filter(({ context, path }) => context === 'link' && misplaced(path))
      const wayTo = (path: string): string => posix.relative(posix.dirname(file), misplaced(path) ?? '')
      const sure = broken.filter(({ path }) => isOnlyFileEndingIn(skill, posix.basename(path)))
      const fix = rewriting(
        phrase('fix.links'),
        linesOf(text),
        [...sure.map(({ line }) => line), ...definitionLines(text, parsed)],
        (line) => sure.reduce((mended, { path }) => withLink(mended, path, wayTo(path)), line),
      )
      return broken.slice(0, 1).map(({ path, line }): Report => {
        const fault = problem('finding.other-links', { path, more: broken.length - 1, target: wayTo(path) })
        return { severity: 'warning', file, line, ...fault, fix }
      })
    })
  },
}
