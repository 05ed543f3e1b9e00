import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isMap, isSeq, parseDocument, type Document } from 'yaml'
import type { Expect } from '../../domain/case'
import type { NewCase } from '../../domain/contract'
import { Refusal } from '../../domain/problem'
import { candidateFiles, MANUAL_CASES } from '.'
import { readText, rewriteText } from '../text'
import { readChecklist, readSections } from './checklist'

const HEADINGS: Record<'en' | 'zh', Record<Expect, string>> = {
  en: { trigger: 'Should trigger', 'no-trigger': 'Should not trigger', unspecified: 'Boundary' },
  zh: { trigger: '应该触发的场景', 'no-trigger': '不应该触发的场景', unspecified: '边界场景' },
}

/** Null when a checklist would not give this very prompt back. */
function withChecklistCase(text: string, { prompt, expect }: NewCase): string | null {
  const lines = text ? text.replace(/\n$/, '').split('\n') : []
  const section = readSections(text).findLast((each) => each.expect === expect)
  let at = section?.lastLine ?? lines.length
  while (at > 0 && !lines[at - 1]?.trim()) at--
  const language = /\p{sc=Han}/u.test(text.match(/^#.*/gm)?.join() ?? prompt) ? 'zh' : 'en'
  const heading = section ? [] : [...(at > 0 ? [''] : []), `## ${HEADINGS[language][expect]}`, '']
  const count = (candidate: string): number =>
    readChecklist({ path: '', text: candidate, skillName: null }).cases.filter(
      (each) => each.prompt === prompt && each.expect === expect,
    ).length
  const candidates = [prompt, `“${prompt}”`].map(
    (written) => `${lines.toSpliced(at, 0, ...heading, `- [ ] ${written}`).join('\n')}\n`,
  )
  return prompt.includes('\n') ? null : (candidates.find((candidate) => count(candidate) > count(text)) ?? null)
}

function withYamlCase(text: string, { prompt, expect }: NewCase): string {
  const document: Document = parseDocument(text.trim() ? text : 'cases: []')
  const list = isMap(document.contents) ? document.contents.get('cases') : document.contents
  if (document.errors.length > 0 || !isSeq(list)) {
    throw new Refusal('This prompt needs cases.yaml, which is not a valid list of cases.', 'Correct that file first.')
  }
  list.flow = false
  list.add(
    document.createNode(expect === 'unspecified' ? { prompt } : { prompt, should_trigger: expect === 'trigger' }),
  )
  return document.toString({ lineWidth: 0 })
}

/** Adds to manual_cases.md. A prompt that a checklist cannot hold, such as one of several lines, goes to cases.yaml. */
export function addCases(folder: string, cases: readonly NewCase[]): void {
  const existing = candidateFiles(folder)
  const checklist = join(folder, existing.find((path) => MANUAL_CASES.test(path)) ?? 'manual_cases.md')
  const yaml = join(folder, existing.find((path) => /(^|\/)cases\.ya?ml$/.test(path)) ?? 'cases.yaml')
  const edited = new Map<string, string>()
  const current = (path: string): string => edited.get(path) ?? (existsSync(path) ? readText(path) : '')
  for (const each of cases) {
    const text = withChecklistCase(current(checklist), each)
    if (text) edited.set(checklist, text)
    else edited.set(yaml, withYamlCase(current(yaml), each))
  }
  for (const [path, text] of edited) rewriteText(path, text)
}
