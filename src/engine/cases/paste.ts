import type { Expect } from '../../domain/model/case'
import { fieldsOf, NO_FIELDS } from '../../domain/judge/case-fields'
import type { Pasted } from '../../domain/contract'
import { withoutControls } from '../../domain/model/words'
import { readChecklist } from './formats/checklist/read'
import { HEADINGS } from './formats/checklist/write'
import { readCsv } from './formats/csv'
import type { CaseFile, CasesRead } from './format'
import { readStructured } from './formats/structured'

/** A checklist, rows from a spreadsheet or JSON are read as their files are. Otherwise each line is a prompt. */
export function readPasted(given: string, expect: Expect, folder: string, skillName: string): Pasted {
  const text = withoutControls(given)
  const file = (path: string, content = text): CaseFile => ({
    path,
    text: content,
    standing: 'likely',
    folder,
    skillName,
  })
  const checklist = readChecklist(file('pasted.md', `# ${HEADINGS.en[expect]}\n${text}`))
  const isAllListed = text
    .split('\n')
    .every((line) =>
      /^(\s|$|[^\p{L}\d"“'「]|\d+ ?[.)、．）]|.{1,40}[:：]$|.*(trigger|触发|boundary|边界))/iu.test(line),
    )
  const readings: (CasesRead | null | false)[] = [
    /^\s*[[{]\s*["{]/.test(text) && readStructured(file('pasted.json')),
    /[,;\t]/.test(text.split('\n', 1)[0] ?? '') && readCsv(file('pasted.csv')),
    isAllListed &&
      checklist.cases.length > 0 && {
        ...checklist,
        problems: checklist.problems.map((each) => ({ ...each, line: each.line - 1 })),
      },
  ]
  const reading = readings.find(Boolean)
  if (reading) return { cases: reading.cases.map(fieldsOf), problems: reading.problems }
  const prompts = text.split('\n').flatMap((line) => line.replace(/^\s*[-*+] +(\[[ xX]\] +)?/, '').trim() || [])
  return { cases: prompts.map((prompt) => ({ ...NO_FIELDS, prompt, expect })), problems: [] }
}
