import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document, type YAMLMap } from 'yaml'
import type { Case, Expect, Expectation } from '../../domain/case'
import { LIMITS } from '../../domain/limits'
import { closest } from '../../domain/words'
import { yamlFault } from '../yaml-fault'
import { promptId, type CaseFile, type Reading } from './format'

const LIST_KEYS = ['tool_used', 'contains', 'not_contains'] as const
const EXPECTED_KEYS = [...LIST_KEYS, 'skill_triggered', 'should_trigger']
const CASE_KEYS = ['id', 'desc', 'request', 'prompt', 'timeout', 'tags', 'expected', ...EXPECTED_KEYS]
const BOOLEANS = new Map(Object.entries({ true: true, yes: true, 是: true, false: false, no: false, 否: false }))
const NAMED_FOR_CASES = /(^|\/)[^/]*cases?[^/]*$/i
const HAS_PROMPT_KEY = /^[\s-]*["']?(request|prompt)["']?\s*:/m

interface Entry {
  readonly key: string
  readonly value: unknown
  readonly line: number
}

/** Walks one YAML document, reporting what it cannot use. */
class CaseReader {
  readonly reading: Reading = { cases: [], problems: [] }

  constructor(
    private readonly file: CaseFile,
    private readonly document: Document,
    private readonly lineCounter: LineCounter,
  ) {}

  report(line: number, message: string): undefined {
    this.reading.problems.push({ file: this.file.path, line, message })
  }

  lineOf(node: unknown): number {
    return this.lineCounter.linePos((isNode(node) && node.range?.[0]) || 0).line
  }

  resolve(node: unknown): unknown {
    return isAlias(node) ? node.resolve(this.document) : node
  }

  entries(map: YAMLMap, known: readonly string[]): Entry[] {
    return map.items.flatMap((pair) => {
      const entry = { key: String(pair.key), value: this.resolve(pair.value), line: this.lineOf(pair.key) }
      if (known.includes(entry.key)) return [entry]
      const meant = closest(entry.key, known)
      const remedy = meant ? `Did you mean \`${meant}\`?` : `The keys here are ${known.join(', ')}.`
      return this.report(entry.line, `Unknown key \`${entry.key}\` was ignored. ${remedy}`) ?? []
    })
  }

  /** As typed, so that `10.50` and `007` stay what the author wrote. */
  text(entry: Entry | undefined): string | undefined {
    if (!entry) return undefined
    const { key, value, line } = entry
    if (!isScalar(value) && value) return this.report(line, `\`${key}\` must be text. Put the value in quotes.`)
    const text = isScalar(value) && value.value !== null ? value.source?.trim() : ''
    if (isScalar(value) && value.type === 'PLAIN' && /^\S/.test(value.comment ?? '')) {
      this.report(
        line,
        `YAML reads “#${value.comment}” as a comment, not as part of \`${key}\`. Put the value in quotes.`,
      )
    }
    return text || this.report(line, `\`${key}\` is empty. Give it a value, or delete it.`)
  }

  list(entry: Entry): string[] {
    const nodes = isSeq(entry.value) ? entry.value.items : [entry.value]
    return nodes.flatMap((node) => this.text({ ...entry, value: this.resolve(node) }) ?? [])
  }

  timeout(entry: Entry | undefined): number | undefined {
    const text = this.text(entry)
    if (!entry || !text) return undefined
    if (Number(text) > 0 && Number(text) <= LIMITS.longestTurnSeconds) return Number(text)
    return this.report(entry.line, `\`timeout\` must be a number of seconds, up to ${LIMITS.longestTurnSeconds}.`)
  }

  /** What `should_trigger` and `skill_triggered` say together. */
  triggering(entries: readonly Entry[]): { expect: Expect; others: Expectation[] } {
    const others: Expectation[] = []
    const answers = entries.flatMap((entry) => {
      const text = ['should_trigger', 'skill_triggered'].includes(entry.key) && this.text(entry)
      if (!text) return []
      const answer = BOOLEANS.get(text.toLowerCase())
      if (answer !== undefined) return [answer]
      if (entry.key === 'should_trigger')
        return this.report(entry.line, '`should_trigger` must be true or false.') ?? []
      if (this.file.skillName === null) return []
      if (text !== this.file.skillName && text !== 'none') others.push({ kind: 'skill_triggered', value: text })
      return [text === this.file.skillName]
    })
    if (new Set(answers).size === 1) return { expect: answers[0] ? 'trigger' : 'no-trigger', others }
    if (answers.length > 1) {
      const line = entries.find(({ key }) => key === 'skill_triggered')?.line ?? entries[0]?.line ?? 1
      this.report(
        line,
        `\`should_trigger\` and \`skill_triggered\` disagree about ${this.file.skillName}. Correct one.`,
      )
    }
    return { expect: 'unspecified', others: [] }
  }

  case(item: unknown): Case | undefined {
    const line = this.lineOf(item)
    const node = this.resolve(item)
    if (!isMap(node)) return this.report(line, 'This item was skipped. A case needs keys, such as `prompt: …`.')
    const own = this.entries(node, CASE_KEYS)
    const find = (key: string): Entry | undefined => own.find((entry) => entry.key === key)
    const expected = find('expected')
    const tags = find('tags')
    const entries = [...own, ...(isMap(expected?.value) ? this.entries(expected.value, EXPECTED_KEYS) : [])]

    const [given, again] = [find('request'), find('prompt')].filter((entry) => entry !== undefined)
    if (again) return this.report(line, 'This case was skipped: it has both `request` and `prompt`. Keep one.')
    if (!given) return this.report(line, 'This case was skipped: it has no `request` or `prompt`. Add one.')
    const prompt = this.text(given)
    if (!prompt) return undefined

    const { expect, others } = this.triggering(entries)
    const expectations = LIST_KEYS.flatMap((kind) =>
      entries.flatMap((entry) => (entry.key === kind ? this.list(entry).map((value) => ({ kind, value })) : [])),
    )
    return {
      id: this.text(find('id')) ?? promptId(prompt),
      prompt,
      expect,
      golden: false,
      title: this.text(find('desc')),
      expectedResult: isMap(expected?.value) ? undefined : this.text(expected),
      expectations: [...others, ...expectations],
      timeout: this.timeout(find('timeout')),
      tags: tags && this.list(tags),
      source: { file: this.file.path, line },
    }
  }
}

/** A skill's own data may hold prompts too. It is a case file only if some key is about testing, or none is foreign. */
function looksLikeCase(item: unknown): boolean {
  const keys = isMap(item) ? item.items.map(({ key }) => String(key)) : []
  const isAboutTesting = keys.some((key) => key === 'expected' || EXPECTED_KEYS.includes(key))
  const hasPrompt = keys.includes('request') || keys.includes('prompt')
  return hasPrompt && (isAboutTesting || keys.every((key) => CASE_KEYS.includes(key)))
}

/** Null when the file is some other YAML. */
export function readYamlCases(file: CaseFile, isChosen: boolean): Reading | null {
  const lineCounter = new LineCounter()
  const document = parseDocument(file.text, { lineCounter, prettyErrors: false })
  const reader = new CaseReader(file, document, lineCounter)
  const isOurs =
    isChosen ||
    /(^|\/)cases\.ya?ml$/i.test(file.path) ||
    (NAMED_FOR_CASES.test(file.path) && HAS_PROMPT_KEY.test(file.text))

  const [error] = document.errors
  if (error) {
    if (!isOurs && !/^\s*(should_trigger|skill_triggered):/m.test(file.text)) return null
    const { line, message, remedy } = yamlFault(file.text, error, lineCounter)
    reader.report(line, `No case was read: ${message} ${remedy}`)
    return reader.reading
  }

  const list = isMap(document.contents) ? document.contents.get('cases') : document.contents
  if (!isOurs && !(isSeq(list) && list.items.some(looksLikeCase))) return null
  if (isSeq(list)) reader.reading.cases.push(...list.items.flatMap((item) => reader.case(item) ?? []))
  else if (list || (isMap(document.contents) && !document.has('cases'))) {
    reader.report(reader.lineOf(document.contents), 'No case was read. Write a list, bare or under `cases:`.')
  }
  return reader.reading
}
