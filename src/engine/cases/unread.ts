// What is said of a file that gave no cases.
import { basename, extname } from 'node:path'
import type { CaseProblem } from '../../domain/model/case'
import { counted } from '../../messages/amounts'
import { withNoCases, type Candidate, type CaseDocument } from './format'
import { isSentence, offeredIn } from './pointing'
import { childrenOf, type Node } from './tree'

const POINT_AT_IT =
  'No case was read: it is not clear which field holds the prompt. Name that field `prompt`, or point at it under `case_files` in skillwalk.yaml.'

/** Such a file lies among cases, and its sentences are no prompts. */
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
  return withNoCases({ file, line: first.line, message: POINT_AT_IT, fields: offeredIn(items) })
}

/** Nothing for a file that is as likely the skill's own data, or another skill's cases. */
export function whyUnread({ path, standing, isShared, isAlone }: Candidate, isUnsupported: boolean): CaseProblem[] {
  if (standing !== 'likely' || (isShared && !isAlone)) return []
  const said = (cause: string, isNote: boolean): CaseProblem[] => [
    { file: path, line: 1, message: `This file was not read: ${cause}`, ...(isNote && { isNote }) },
  ]
  if (isUnsupported)
    return said(`Skillwalk does not read ${extname(path)} files. Save its cases as .xlsx, CSV or JSON.`, false)
  if (/\.md$/i.test(path))
    return said(
      'it has no list under Should trigger or Should not trigger, and no line that begins with “Prompt:”.',
      !/cases|prompts|用例/i.test(basename(path)),
    )
  if (!/(^|\/)(evals?|evaluations|tests?)\/|用例/i.test(path)) return []
  const isNamed = /^(trigger(s|ing)?|prompts|queries)\./i.test(basename(path))
  return isNamed
    ? said('its cases are in no shape that Skillwalk knows. List them, each with `prompt` and `should_trigger`.', false)
    : said('it has nothing that looks like a case.', true)
}

/** One note for all the files that lie among several skills' cases, and do not say whose they are. */
export function unclaimed([file, ...others]: readonly string[]): CaseProblem[] {
  const which = others.length > 0 ? `This and ${counted(others.length, 'other file')} near it hold` : 'This file holds'
  const message = `${which} cases that name no skill. If they are this skill’s, put them in a folder of its name, or list them under \`case_files\` in skillwalk.yaml.`
  return file ? [{ file, line: 1, message, isNote: true }] : []
}
