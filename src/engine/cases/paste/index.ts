import { stripVTControlCharacters } from 'node:util'
import type { Pasted, PastedCase } from '../../../domain/contract'
import { fieldsOf } from '../../../domain/judge/case-fields'
import { isUnlabelled, type Case, type Expect } from '../../../domain/model/case'
import { triggeringIn } from '../../../domain/model/stated'
import { withoutControls } from '../../../domain/model/words'
import { phrase } from '../../../messages/phrase'
import { cleaned } from '../../files/as-saved'
import type { CaseFile, CasesRead } from '../format'
import { readCsv } from '../formats/csv'
import { readStructured } from '../formats/structured'
import { fieldOf } from '../keys'
import { hasPromptColumn } from '../rows'
import { childrenOf, parse } from '../tree'
import { caseAt, readLines } from './lines'

const JSON_START = /^(\s*\/\/.*\n)*\s*(\[\s*["{]|\{\s*")/
const YAML_START =
  /^(?:\s*(?:#.*|---)?\n)*\s*(?:- +\{? ?)?(?:prompt|request|query|question|id|cases|checks|evals|tests|scenarios|tasks|prompts|skill|skill_name|should_\w+):/
const SURELY_YAML = /^\s*(cases:|should_trigger: \S)/m
const ROWS_ABOVE_HEADER = 5

function readJson(file: CaseFile): CasesRead | null {
  const root = parse(file.text, 'json')
  const items = 'kind' in root && root.kind === 'list' ? childrenOf(root) : []
  const prompts = items.flatMap(({ node, line }) =>
    node.kind === 'leaf' ? [[node.text?.trim() ?? '', line] as const] : [],
  )
  if (prompts.length === 0 || prompts.length < items.length) return readStructured(file)
  return {
    cases: prompts.flatMap(([prompt, line]) => (prompt ? caseAt(line, { prompt }, file.skillName) : [])),
    problems: [],
  }
}

function readYaml(file: CaseFile): CasesRead | null {
  const read = readStructured(file)
  return read && (read.cases.length > 0 || SURELY_YAML.test(file.text)) ? read : null
}

/** "Question, when is the ferry?" begins as a header does, and goes on as a sentence. */
function isHeader(line: string, index: number): boolean {
  const cells = line.split(line.includes('\t') ? '\t' : /[,;，；]/).map((cell) => cell.replace(/^"|"$/g, ''))
  const known = new Set(cells.flatMap((cell) => fieldOf(cell)?.field ?? []))
  const areNames =
    line.includes('\t') || (!/[，；]/.test(line) && cells.every((cell) => /^[\p{L}\p{N}_#-]*$/u.test(cell)))
  return cells.length > 1 && hasPromptColumn(cells) && (known.size > 1 || (index === 0 && areNames))
}

function readTable(file: CaseFile): CasesRead | null {
  const lines = file.text.split('\n')
  const first = lines.findIndex((line) => line.trim())
  const at = lines.slice(first, first + ROWS_ABOVE_HEADER).findIndex(isHeader)
  const read = at >= 0 ? readCsv(file) : null
  const title = {
    file: file.path,
    line: first + 1,
    message: phrase('case-file.above-header'),
    isNote: true,
  } as const
  return read && { cases: read.cases, problems: [...(at > 0 ? [title] : []), ...read.problems] }
}

/** JSON, YAML, a spreadsheet's rows and a checklist are read as their files are. Any other line is a prompt. */
export function readPasted(given: string, expect: Expect, folder: string, skillName: string): Pasted {
  const text = withoutControls(stripVTControlCharacters(given)).replace(/^\ufeff/, '')
  const file = (path: string): CaseFile => ({
    path,
    text: cleaned(text, path).text,
    standing: 'meant',
    folder,
    skillName,
  })
  const [json, yaml] = [file('pasted.json'), file('pasted.yaml')]
  const whole =
    (JSON_START.test(json.text) ? readJson(json) : null) ??
    (YAML_START.test(yaml.text) ? readYaml(yaml) : null) ??
    readTable(file('pasted.csv'))
  const { cases, unsure, problems } = whole ? { ...whole, unsure: [] } : readLines(file('pasted.md'))
  const shown = (each: Case): PastedCase => {
    const saysNothing = isUnlabelled(each) && triggeringIn(each.expectedResult ?? '', skillName)?.expect !== 'trigger'
    return { ...fieldsOf(each), expect: saysNothing ? expect : each.expect, line: each.source?.line ?? 1 }
  }
  return { cases: cases.map(shown), unsure: unsure.map(shown), problems }
}
