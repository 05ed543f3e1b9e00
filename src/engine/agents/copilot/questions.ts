// Its question tool shows a form, and each field of that is a question.
import { z } from 'zod'
import type { AskedQuestion, Observation } from '../../../domain/model/evidence'
import { pasted } from '../prompts'
import { DOWN, keysForOption, questionAnswered, questionAsked } from '../question-tool'
import type { Call } from '../tool-use'

const UP = '\x1b[A'
const CLEAR_LINE = '\x15'

const Labelled = z.array(z.object({ const: z.string(), title: z.string() })).optional()
const Values = z.array(z.string()).optional()
const Field = z.object({
  ...{ type: z.string(), title: z.string().optional(), description: z.string().optional() },
  ...{ enum: Values, enumNames: Values, oneOf: Labelled },
  items: z.object({ enum: Values, anyOf: Labelled }).optional(),
})
const Form = z.object({ message: z.string(), requestedSchema: z.object({ properties: z.record(z.string(), Field) }) })

/** Each option's label, by its value. */
function optionsOf({ type, enum: values, enumNames, oneOf, items }: z.infer<typeof Field>): Map<unknown, string> {
  // Not translated: the options that Copilot CLI shows.
  if (type === 'boolean') return new Map<unknown, string>().set(true, 'Yes').set(false, 'No')
  const labelled = oneOf ?? items?.anyOf
  if (labelled) return new Map(labelled.map((option) => [option.const, option.title]))
  return new Map((values ?? items?.enum ?? []).map((value, index) => [value, enumNames?.[index] ?? value]))
}

function fieldsOf({ input }: Call): [string, z.infer<typeof Field>][] {
  return Object.entries(Form.safeParse(input).data?.requestedSchema.properties ?? {})
}

/** The call as the other agents would make it. */
function asQuestions(call: Call): Call {
  const questions = fieldsOf(call).map(([key, field], _, all) => {
    const own = field.description ?? field.title ?? key
    return {
      // With one field, the form's own words are the question.
      question: all.length === 1 ? `${String(call.input.message)} ${own}` : own,
      header: field.title ?? key,
      options: [...optionsOf(field).values()].map((label) => ({ label })),
      multiple: field.type === 'array',
    }
  })
  return { ...call, input: { questions } }
}

export const formShown = (call: Call): Observation[] => questionAsked(asQuestions(call))

/** `values` are by the fields' keys. */
export function formFilled(call: Call, values: Readonly<Record<string, unknown>>): Observation[] {
  const answers = fieldsOf(call).map(([key, field]) =>
    [values[key] ?? []]
      .flat()
      .map((value) => optionsOf(field).get(value) ?? (typeof value === 'string' ? value.trim() : JSON.stringify(value)))
      .join(', '),
  )
  return questionAnswered(asQuestions(call), JSON.stringify({ answers: { ...answers } }))
}

/** A field may open on its default. Below its options is a line to type in. */
export function keysForAnswer(question: AskedQuestion, answer: string): string[] {
  const { options } = question
  const typed = [...options.map(() => DOWN), CLEAR_LINE, pasted(answer), '\r']
  return [...options.slice(1).map(() => UP), ...(keysForOption(question, answer) ?? typed)]
}
