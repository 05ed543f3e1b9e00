// The tool through which each agent's model asks the user. All take much the same input.
import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { isQuestionTool } from '../../domain/model/dialogue'
import type { AskedQuestion, Observation } from '../../domain/model/evidence'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import { clip } from '../../domain/model/words'
import type { Place } from './agent'

interface QuestionCall {
  readonly id: string
  readonly tool: string
  readonly input: unknown
}

const Question = z.object({
  question: z.string(),
  header: z.string().catch(''),
  options: z.array(z.object({ label: z.string() })).catch([]),
  id: z.string().optional().catch(undefined),
  type: z.string().catch(''),
  multiSelect: z.boolean().catch(false),
  multi_select: z.boolean().catch(false),
  multiple: z.boolean().catch(false),
})
type Question = z.infer<typeof Question>
const Input = z.object({ questions: z.array(Question).min(1).max(LIMITS.itemsOfOneCase) })

/** By a question's place, its id or its text. */
const JsonAnswers = z.object({
  answers: z.record(z.string(), z.union([z.string(), z.object({ answers: z.array(z.string()) })])),
})
/** What Codex puts around words that are none of the options. */
const CODEX_OTHER = /^None of the above$|^user_note: /

function questionsIn({ tool, input }: QuestionCall): Question[] {
  return (isQuestionTool(tool) && Input.safeParse(input).data?.questions) || []
}

export function questionAsked(call: QuestionCall): Observation[] {
  const questions = questionsIn(call).map(({ question, header, options, type, ...many }) => ({
    ...{ text: clip(question, LIMITS.toolTextCharacters), header: clip(header, LIMITS.toolTextCharacters) },
    // Not translated: the options that Gemini CLI shows.
    options: type === 'yesno' ? ['Yes', 'No'] : options.map(({ label }) => clip(label, LIMITS.toolTextCharacters)),
    ...((many.multiSelect || many.multi_select || many.multiple) && { isMultiple: true }),
  }))
  return questions.length > 0 ? [{ type: 'question-asked', id: call.id, questions }] : []
}

/** Claude Code and OpenCode tell the model `"question"="answer", "question"="answer".` */
function quotedAnswer(output: string, questions: readonly Question[], index: number): string {
  const markOf = (at: number): string => `"${questions[at]?.question}"="`
  const start = output.indexOf(markOf(index))
  if (start < 0) return ''
  const rest = output.slice(start + markOf(index).length)
  const ends = questions.map((_, at) => rest.indexOf(markOf(at))).filter((at) => at >= 0)
  const own = rest.slice(0, Math.min(...ends))
  const end = /"(?= (selected preview|user notes):)/.exec(own)?.index ?? own.lastIndexOf('"')
  return own.slice(0, Math.max(0, end))
}

/** The answers as the model got them. */
export function questionAnswered(call: QuestionCall, output: string): Observation[] {
  const questions = questionsIn(call)
  const json = questions.length > 0 ? JsonAnswers.safeParse(parseJson(output)).data?.answers : undefined
  const answers = questions.map(({ id, question }, index) => {
    if (!json) return quotedAnswer(output, questions, index)
    const given = json[id ?? index] ?? json[index] ?? json[question] ?? ''
    return typeof given === 'string'
      ? given
      : given.answers.flatMap((each) => each.replace(CODEX_OTHER, '') || []).join(', ')
  })
  return answers.some(Boolean) ? [{ type: 'question-answered', id: call.id, answers }] : []
}

/** With a call's id after it, the file that a hook or a plugin of ours waits for. */
export function answerFiles({ scratch }: Pick<Place, 'scratch'>): string {
  return join(scratch, 'answer-')
}

/** The file appears whole. A model's provider chooses the id, so only its plain characters count. */
export function leaveAnswer(place: Place, id: string, content: unknown): void {
  const path = answerFiles(place) + id.replace(/[^\w-]/g, '')
  writeFileSync(`${path}.part`, JSON.stringify(content), { mode: 0o600 })
  renameSync(`${path}.part`, path)
}

export const DOWN = '\x1b[B'

/** The keys that choose the option which an answer names. Null if it has to be typed. */
export function keysForOption({ options, isMultiple }: AskedQuestion, answer: string): string[] | null {
  const index = isMultiple ? -1 : options.indexOf(answer)
  return index < 0 ? null : [...options.slice(0, index).map(() => DOWN), '\r']
}
