import type { Case } from '../model/case'
import { eventsOf, firstTurn, toldIn, type Evidence } from '../model/evidence'
import type { ExpectationKind } from '../model/expectation'
import type { Attempt } from '../model/run'
import { clip, oneLine } from '../model/words'
import { versionsAt } from '../model/workspace'
import { conversationOf } from './conversation'
import { executedPrograms } from './executed'
import { isAboutFiles, isForTester } from './expectations'
import type { Detail } from './expectations/detail'
import type { Judgement } from './judgement'

export type Layer = 'description' | 'name' | 'instructions' | 'template' | 'scripts' | 'requirements' | 'delivery'

type ScriptFault = 'missing-dependency' | 'no-permission' | 'wrong-path' | 'wrong-arguments'

/** Where to look first, and what in the evidence points there. */
export type Diagnosis = { readonly layer: Layer } & (
  | { readonly code: 'name-only' | 'triggers-wrongly' | 'not-chosen' }
  | { readonly code: 'rival'; readonly skill: string }
  | { readonly code: 'servers-hidden'; readonly servers: readonly string[] }
  | { readonly code: ScriptFault; readonly script: string; readonly said: string }
  | { readonly code: 'script-failed'; readonly script: string; readonly exitCode: number | null }
  | { readonly code: 'never-runs'; readonly tool: string }
  | { readonly code: 'drift'; readonly detail: Detail }
  /** `detail` is null for a checklist item. */
  | {
      readonly code: 'unmet'
      readonly kind: ExpectationKind
      readonly turn?: number
      readonly value: string
      readonly detail: Detail | null
    }
)

const SCRIPT = /\.(py|[cm]?[jt]s|sh|rb|ps1)$|(^|\/)scripts\//
/** The first match wins, because an earlier fault can cause a later one. */
const FAULTS: readonly (readonly [RegExp, Layer, ScriptFault])[] = [
  [
    /No module named|Cannot find (module|package) '[^./]|command not found|: not found$|env: .*No such file/,
    'requirements',
    'missing-dependency',
  ],
  [/Permission denied|EACCES/, 'scripts', 'no-permission'],
  [/can't open file|Cannot find module|^\S*sh: .*No such file/, 'instructions', 'wrong-path'],
  [
    /unrecognized arguments|(invalid|unknown|no such) (option|argument|choice)|arguments are required|^usage:|用法|参数(错误|无效)/i,
    'instructions',
    'wrong-arguments',
  ],
]

/** Diagnoses the last script whose final call failed. One of the case's own repository may be meant to fail. */
function scriptFault(events: Evidence, { workspace }: Case): Diagnosis | null {
  const results = new Map(eventsOf(events, 'tool-result').map((result) => [result.id, result]))
  const calls = eventsOf(events, 'tool-call').flatMap(({ id, command = '' }) =>
    executedPrograms(command).flatMap((program) =>
      SCRIPT.test(program) && versionsAt(program.replace(/^\.\//, ''), workspace).length === 0
        ? [[program.split('/').at(-1) ?? '', results.get(id)] as const]
        : [],
    ),
  )
  const [script = '', failed] = [...new Map(calls)].findLast(([, result]) => result?.status === 'error') ?? []
  if (!failed) return null
  const lines = failed.output.split('\n')
  for (const [pattern, layer, code] of FAULTS) {
    const line = lines.findLast((each) => pattern.test(each))
    if (line) return { layer, code, script, said: clip(oneLine(line), 160) }
  }
  return { layer: 'scripts', code: 'script-failed', script, exitCode: failed.exitCode ?? null }
}

function triggerFault({ case: snapshot, evidence }: Attempt): Diagnosis {
  const turn = firstTurn(evidence)
  const rival = eventsOf(turn, 'skill-loaded').find(({ copy }) => copy === 'other-skill')
  if (toldIn(turn)?.hasDescription === false) return { layer: 'name', code: 'name-only' }
  if (snapshot.expect === 'no-trigger') return { layer: 'description', code: 'triggers-wrongly' }
  return rival
    ? { layer: 'description', code: 'rival', skill: rival.skill }
    : { layer: 'description', code: 'not-chosen' }
}

/** Null unless the evidence shows a failure. */
export function diagnose(attempt: Attempt, { triggering, expectations, outcome }: Judgement): Diagnosis | null {
  const [hidden] = eventsOf(attempt.evidence, 'servers-hidden')
  if (hidden) return { layer: 'requirements', code: 'servers-hidden', servers: hidden.servers }
  if (triggering === 'fail') return triggerFault(attempt)
  const unmet = expectations.filter(({ result }) => result === 'fail')
  const [first] = unmet
  if (!first || attempt.purpose === 'baseline') return null
  if (outcome !== 'loaded') return attempt.case.expect === 'no-trigger' ? null : triggerFault(attempt)
  const fault = scriptFault(conversationOf(attempt.case, attempt.evidence).events, attempt.case)
  if (fault) return fault
  const unused = unmet.find(({ kind, detail }) => /^tool_(used|attempted)$/.test(kind) && detail.code !== 'call-failed')
  if (unused) return { layer: 'instructions', code: 'never-runs', tool: unused.value }
  const drift = unmet.find(({ kind }) => ['json', 'schema', 'fields'].includes(kind))
  if (drift) return { layer: 'template', code: 'drift', detail: drift.detail }
  const { kind, value, turn } = first
  const detail = isForTester(first) ? null : first.detail
  return {
    layer: isAboutFiles(first) ? 'delivery' : 'instructions',
    code: 'unmet',
    kind,
    value,
    ...(turn && { turn }),
    detail,
  }
}

const COMMON =
  /^(about|after|before|could|does|from|give|have|help|here|into|just|like|make|need|next|please|should|show|some|tell|that|there|this|today|tomorrow|want|what|when|where|which|will|with|would|your)$/
/** Taken out before the text is split, or 查明天 would give 查明. */
const COMMON_CHINESE = /一下|一个|为?什么|可以|帮我|怎么|我们|这个|[今明昨]天|[上中下]午|[早晚]上|现在|请问/g
/** The splitter leaves a word that it does not know, such as 赶海, as single characters. These are words by themselves. */
const LONE_CHINESE = /^[的了吗呢吧啊是在有和与或把给对到从去来要会能想请帮我你他它这那个些都也就很不查看上下里中]$/

/** The prompt's significant words that are missing from a description. */
export function unmentioned(prompt: string, description: string): string[] {
  const text = prompt.slice(0, 300).toLowerCase().replace(COMMON_CHINESE, ' ')
  const words = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(text)]
    .map(({ segment }) => (/^\p{sc=Han}$/u.test(segment) && !LONE_CHINESE.test(segment) ? segment : ` ${segment} `))
    .join('')
    .split(' ')
    .filter((word) => /^([a-z]{4,}|\p{sc=Han}{2,})$/u.test(word) && !COMMON.test(word))
  const isKnown = (word: string): boolean => description.toLowerCase().includes(word.replace(/(s|ed|ing)$/, ''))
  return [...new Set(words)].filter((word) => !isKnown(word)).slice(0, 3)
}
