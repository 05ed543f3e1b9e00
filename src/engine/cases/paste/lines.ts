import { NO_FIELDS } from '../../../domain/judge/case-fields'
import type { Case, Expect } from '../../../domain/model/case'
import { isPhrase } from '../../../domain/model/phrase'
import { withRemarkApart } from '../../../domain/model/remark'
import { caseOf, type CaseFile, type CasesRead } from '../format'
import { isBareHeading, meaningOf } from '../formats/checklist/headings'
import { parseItem } from '../formats/checklist/item'
import { ITEM, plainLines } from '../formats/checklist/lines'
import { readChecklist } from '../formats/checklist/read'
import { booleanOf, fieldOf } from '../keys'

/** `markup` holds no prompt. `within` belongs to the item or table above it. A `bare` line has no bullet. */
type Role = 'markup' | 'heading' | 'item' | 'within' | 'bare' | 'prose'

interface Line {
  readonly role: Role
  /** As the checklist's reader gets it. */
  readonly text: string
}

const RULE = /^\s*([-=*_])(\s*\1){2,}\s*$/
const TABLE_RULE = /^(?=.*\|)[\s|:]*-[\s|:-]*$/
const ENDS_AS_PROSE = /[.:。：]\s*$/
/** A placeholder for a bare line, which Markdown might read as a quotation, a link's definition or HTML. */
const STAND_IN = '\ue000'

export function caseAt(
  line: number,
  said: { prompt: string; expectedResult?: string | undefined; expect?: Expect | null },
  skillName: string | null,
): Case {
  const { prompt, expectedResult = '', expect = null } = said
  return caseOf(
    withRemarkApart({ ...NO_FIELDS, prompt, expectedResult, expect }, skillName),
    {
      golden: false,
      source: { file: 'pasted', line },
    },
    skillName,
  )
}

/** Such as "These should not trigger:". */
function introduces(line: string, next: string): boolean {
  const leadsOn = /[:：]\s*$/.test(line) || (ENDS_AS_PROSE.test(line) && ITEM.test(next))
  return leadsOn && /trigger|[触觸][发發]/i.test(line) && meaningOf(line) !== null
}

function linesIn(text: string): Line[] {
  const plain = plainLines(text)
  let open: 'item' | 'table' | null = null
  let closer: RegExp | null = null
  return plain.map((line, index): Line => {
    const own = line.trim()
    if (closer) {
      const isComment = closer.test('-->')
      if (closer.test(own)) closer = null
      return isComment ? { role: 'markup', text: '' } : { role: 'within', text: `   ${line}` }
    }
    if (/^(```|~~~)[^`]*$/.test(own) && plain.slice(index + 1).some((each) => /^\s*(```|~~~)/.test(each))) {
      closer = /^(```|~~~)/
      return { role: 'within', text: `   ${line}` }
    }
    if (own.startsWith('<!--') && (own.endsWith('-->') || (!own.includes('-->') && text.includes('-->')))) {
      closer = own.endsWith('-->') ? null : /-->/
      return { role: 'markup', text: '' }
    }
    if (!own || RULE.test(own)) return { role: 'markup', text: '' }
    if (open === 'item' && line.startsWith('  ')) return { role: 'within', text: line }
    const isTableHead = own.includes('|') && TABLE_RULE.test(plain[index + 1] ?? '')
    if (isTableHead || (open === 'table' && own.includes('|'))) {
      open = 'table'
      return { role: isTableHead || TABLE_RULE.test(own) ? 'markup' : 'within', text: own }
    }
    open = ITEM.test(own) ? 'item' : null
    if (open) return { role: 'item', text: own }
    if (/^#{1,6} /.test(own)) return { role: 'heading', text: own }
    const next = plain.slice(index + 1, index + 4).find((each) => each.trim()) ?? ''
    return introduces(own, next.trim()) ? { role: 'heading', text: `###### ${own}` } : { role: 'bare', text: own }
  })
}

/**
 * In a checklist, which has headings that label, a line is prose if it comes before the first of those, or is a sentence
 * that stands apart from a list. In a plain list it is prose only if it leads into one, or names the column.
 */
function withProse(lines: readonly Line[]): Line[] {
  const labelled = lines.findIndex(({ role, text }) => role === 'heading' && meaningOf(text.replace(/^#+ /, '')))
  const first = lines.findIndex(({ text }) => text)
  const hasItems = lines.some(({ role }) => role === 'item')
  let [start, firstItem] = [0, -1]
  return lines.map((line, index) => {
    if (index === 0 || line.role === 'heading') {
      start = line.role === 'heading' ? index + 1 : 0
      const found = lines.findIndex(({ role }, at) => at >= start && (role === 'item' || role === 'heading'))
      firstItem = lines[found]?.role === 'item' ? found : -1
    }
    if (line.role !== 'bare') return line
    const { text } = line
    const isApart = index < firstItem || (firstItem >= 0 && !lines[index - 1]?.text)
    const isProse =
      (index === first && fieldOf(text)?.field === 'prompt') ||
      (index < firstItem && /[:：]$/.test(text)) ||
      (index < labelled && firstItem < 0 && (hasItems || ENDS_AS_PROSE.test(text))) ||
      (labelled >= 0 && isApart && ENDS_AS_PROSE.test(text))
    return isProse ? { ...line, role: 'prose' } : line
  })
}

/** A line of a quoted list may end in a comma, and a spreadsheet's row may have a label beside its prompt. */
function bareCase(text: string, line: number, expect: Expect | null, skillName: string | null): Case {
  const cells = text.split('\t').map((cell) => cell.trim())
  const label =
    cells.length === 2 ? cells.findIndex((cell) => !/^\d+$/.test(cell) && booleanOf(cell) !== undefined) : -1
  const answer = booleanOf(cells[label] ?? '')
  const own = (label < 0 ? text : (cells[1 - label] ?? '')).replace(/^(["“'].*["”'])[,，]$/, '$1')
  const { prompt, expectedResult } = parseItem(own, skillName)
  const stated = answer === undefined ? expect : answer === null ? 'unspecified' : answer ? 'trigger' : 'no-trigger'
  return caseAt(line, { prompt: prompt || own, expectedResult, expect: stated }, skillName)
}

/** Every line is a case, is part of one, gives a label or is `unsure`: there for the user to tick if it is a prompt after all. */
export function readLines(file: CaseFile): CasesRead & { readonly unsure: Case[] } {
  const lines = withProse(linesIn(file.text))
  const isStoodFor = ({ role }: Line): boolean => role === 'bare' || role === 'prose'
  const text = lines.map((line) => (isStoodFor(line) ? `- ${STAND_IN}` : line.text)).join('\n')
  const read = readChecklist({ ...file, text }, false)
  const [cases, unsure]: [Case[], Case[]] = [[], []]
  const taken = new Set<number>()
  for (const [index, each] of read.cases.entries()) {
    const { line = 1, last = line } = read.spots[index] ?? {}
    for (let at = line; at <= last; at++) taken.add(at)
    const own = lines[line - 1]
    if (!own || !isStoodFor(own)) cases.push(each)
    else {
      const found = bareCase(
        each.prompt.replace(STAND_IN, () => own.text),
        line,
        each.isAssumed ? null : each.expect,
        file.skillName,
      )
      ;(own.role === 'prose' ? unsure : cases).push(found)
    }
  }
  const written = file.text.split('\n')
  for (const [index, { role, text: own }] of lines.entries()) {
    if (role === 'markup' || taken.has(index + 1) || !own.trim()) continue
    if (role === 'heading' && isBareHeading(own)) continue
    unsure.push(
      bareCase(
        role === 'item' ? own.replace(ITEM, '') || own : (written[index]?.trim() ?? ''),
        index + 1,
        null,
        file.skillName,
      ),
    )
  }
  const problems = read.problems.map((each) => {
    const { message, line } = each
    if (!isPhrase(message) || typeof message.values?.prompt !== 'string') return each
    const prompt = message.values.prompt.replace(STAND_IN, () => lines[line - 1]?.text ?? '')
    return { ...each, message: { ...message, values: { ...message.values, prompt } } }
  })
  return { cases, unsure, problems }
}
