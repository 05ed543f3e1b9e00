import { conversationOf } from './conversation'
import { eventsOf, firstTurn, toldIn, type Evidence } from '../model/evidence'
import { executedPrograms } from './executed'
import { expectationLabel, isAboutFiles, isForTester } from './expectations'
import type { Judgement } from './judgement'
import type { Attempt } from '../model/run'
import { clip, oneLine } from '../model/words'

/** Where to look first. */
export const LAYERS = {
  description: 'the description',
  name: 'the name',
  instructions: 'the instructions',
  template: 'the output template',
  scripts: 'the scripts',
  requirements: 'the requirements',
  delivery: 'what it delivered',
} as const

export interface Diagnosis {
  readonly layer: keyof typeof LAYERS
  /** What in the evidence points there. */
  readonly because: string
}

export function diagnosisLabel({ layer, because }: Diagnosis): string {
  return `Start with ${LAYERS[layer]}: ${because}`
}

const SCRIPT = /\.(py|[cm]?[jt]s|sh|rb|ps1)$|(^|\/)scripts\//
/** In the order in which one hides the next. */
const FAULTS: readonly (readonly [RegExp, Diagnosis['layer'], string])[] = [
  [
    /No module named|Cannot find (module|package) '[^./]|command not found|: not found$|env: .*No such file/,
    'requirements',
    'something that a script needs is missing',
  ],
  [/Permission denied|EACCES/, 'scripts', 'a script lacks a permission'],
  [/can't open file|Cannot find module|^\S*sh: .*No such file/, 'instructions', 'the path of a script leads nowhere'],
  [
    /unrecognized arguments|(invalid|unknown|no such) (option|argument|choice)|arguments are required|^usage:|用法|参数(错误|无效)/i,
    'instructions',
    'a script rejects the arguments that the agent gives it',
  ],
]

/** Of the last call of a script that failed, and that no later call of it made good. */
function scriptFault(events: Evidence): Diagnosis | null {
  const results = new Map(eventsOf(events, 'tool-result').map((result) => [result.id, result]))
  const calls = eventsOf(events, 'tool-call').flatMap(({ id, command = '' }) =>
    executedPrograms(command).flatMap((program) =>
      SCRIPT.test(program) ? [[program.split('/').at(-1) ?? '', results.get(id)] as const] : [],
    ),
  )
  const [script, failed] = [...new Map(calls)].findLast(([, result]) => result?.status === 'error') ?? []
  if (!failed) return null
  const lines = failed.output.split('\n')
  for (const [pattern, layer, cause] of FAULTS) {
    const line = lines.findLast((each) => pattern.test(each))
    if (line) return { layer, because: `${cause}. ${script} said “${clip(oneLine(line), 160)}”` }
  }
  return {
    layer: 'scripts',
    because: `${script} failed${failed.exitCode ? ` with exit code ${failed.exitCode}` : ''}.`,
  }
}

function triggerFault({ case: snapshot, evidence }: Attempt): Diagnosis {
  const turn = firstTurn(evidence)
  const rival = eventsOf(turn, 'skill-loaded').find(({ copy }) => copy === 'other-skill')
  if (toldIn(turn)?.hasDescription === false)
    return { layer: 'name', because: 'this agent told the model the name, and not the description.' }
  if (snapshot.expect === 'no-trigger')
    return { layer: 'description', because: 'it triggers wrongly. Say what the skill is not for.' }
  return rival
    ? { layer: 'description', because: `a competing skill, ${rival.skill}, took the prompt. Say how the two differ.` }
    : { layer: 'description', because: 'the skill was on offer, and the model did not load it.' }
}

/** Null unless the evidence shows a failure. */
export function diagnose(attempt: Attempt, { triggering, expectations, outcome }: Judgement): Diagnosis | null {
  const [hidden] = eventsOf(attempt.evidence, 'servers-hidden')
  if (hidden)
    return { layer: 'requirements', because: `${hidden.servers.join(', ')} is not in the set-up, or did not start.` }
  if (triggering === 'fail') return triggerFault(attempt)
  const unmet = expectations.filter(({ result }) => result === 'fail')
  const [first] = unmet
  if (!first || attempt.purpose === 'baseline') return null
  if (outcome !== 'loaded') return attempt.case.expect === 'no-trigger' ? null : triggerFault(attempt)
  const fault = scriptFault(conversationOf(attempt.case, attempt.evidence).events)
  if (fault) return fault
  const unused = unmet.find(({ kind }) => kind === 'tool_used')
  if (unused)
    return { layer: 'instructions', because: `the skill loads, but ${unused.value} never runs. Check its path.` }
  const drift = unmet.find(({ kind }) => ['json', 'schema', 'fields'].includes(kind))
  if (drift) return { layer: 'template', because: `the format drifts. ${drift.detail}` }
  const detail = isForTester(first) ? '' : ` ${first.detail}`
  const because = clip(`an expectation is not met. ${expectationLabel(first)}.${detail}`, 300)
  return { layer: isAboutFiles(first) ? 'delivery' : 'instructions', because }
}

const COMMON =
  /^(about|after|before|could|does|from|give|have|help|here|into|just|like|make|need|next|please|should|show|some|tell|that|there|this|today|tomorrow|want|what|when|where|which|will|with|would|your)$/
/** Taken out before the text is split, or 查明天 would give 查明. */
const COMMON_CHINESE = /一下|一个|为?什么|可以|帮我|怎么|我们|这个|[今明昨]天|[上中下]午|[早晚]上|现在|请问/g
/** The splitter leaves a word that it does not know, such as 赶海, as single characters. These are words by themselves. */
const LONE_CHINESE = /^[的了吗呢吧啊是在有和与或把给对到从去来要会能想请帮我你他它这那个些都也就很不查看]$/

/** The prompt's telling words that a description does not have. */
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
