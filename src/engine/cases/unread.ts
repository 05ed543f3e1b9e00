// What is said of a file that gave no cases.
import { basename, extname } from 'node:path'
import type { CaseProblem } from '../../domain/model/case'
import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import { withNoCases, type Candidate, type CaseDocument } from './format'
import { isSentence, offeredIn } from './pointing'
import { childrenOf, type Node } from './tree'

/** These files are kept with cases, but their sentences are not prompts. */
const JUDGES_CASES = /(^|\/)(rubrics?|criteria|graders?|metrics|scoring)\.\w+$/i

/** For records that seem to be cases, and whose prompt was not found. Null where none of them has a sentence. */
export function awaitingFields(file: string, items: readonly Node[]): CaseDocument | null {
  const hasSentence = (node: Node): boolean =>
    childrenOf(node).some(
      (child) =>
        (isSentence(child.node) && !/^(name|title)$/.test(child.key)) ||
        childrenOf(child.node).some((inner) => isSentence(inner.node)),
    )
  const [first] = items
  if (!first || !items.some(hasSentence) || JUDGES_CASES.test(file)) return null
  return withNoCases({
    file,
    line: first.line,
    message: phrase('case-file.prompt-field-unknown'),
    fields: offeredIn(items),
  })
}

/** Nothing for a file that is as likely the skill's own data, or another skill's cases. */
export function whyUnread({ path, standing, isShared, isAlone }: Candidate, isUnsupported: boolean): CaseProblem[] {
  if (standing !== 'likely' || (isShared && !isAlone)) return []
  // It is read with the task beside it.
  if (basename(path) === 'criteria.json') return []
  const said = (message: Wording, isNote: boolean): CaseProblem[] => [
    { file: path, line: 1, message, ...(isNote && { isNote }) },
  ]
  if (isUnsupported) return said(phrase('case-file.unsupported', { extension: extname(path) }), false)
  if (/\.md$/i.test(path)) return said(phrase('case-file.no-list'), !/cases|prompts|用例/i.test(basename(path)))
  if (!/(^|\/)(evals?|evaluations|tests?)\/|用例/i.test(path)) return []
  const isNamed = /^(trigger(s|ing)?|prompts|queries)\./i.test(basename(path))
  return isNamed ? said(phrase('case-file.unknown-shape'), false) : said(phrase('case-file.no-cases'), true)
}

/** One note for all the files that lie among several skills' cases, and do not say whose they are. */
export function unclaimed([file, ...others]: readonly string[]): CaseProblem[] {
  const message = phrase('case-file.no-skill-named', { others: others.length })
  return file ? [{ file, line: 1, message, isNote: true }] : []
}
