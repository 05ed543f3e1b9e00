// What a case says for the user beyond its prompt: answers to the agent's question tool, or a model that plays the user.
import { abilitiesOf, type AgentId, type Mode } from './agent'
import type { Case, CaseAnswer } from './case'
import type { AskedQuestion } from './evidence'
import { oneLine } from './words'

export const DEFAULT_MAX_TURNS = 8

/** As each agent names it, in lower case. */
export const QUESTION_TOOLS = ['askuserquestion', 'request_user_input', 'ask_user', 'ask_user_question', 'question']

/** Gemini CLI gives its prompt the title "Ask User". */
export const isQuestionTool = (name: string): boolean => QUESTION_TOOLS.includes(plain(name).replace(' ', '_'))

const plain = (text: string): string => oneLine(text).normalize('NFKC').toLowerCase()
/** Chinese and Japanese have no spaces, so a word there may end anywhere. */
const IN_WORD = /(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}]/u

/** As whole words: `port` is not in `report`. */
function hasWords(text: string, words: string): boolean {
  const joins = (a = '', b = ''): boolean => IN_WORD.test(a) && IN_WORD.test(b)
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1))
    if (!joins(text[at - 1], words[0]) && !joins(words.at(-1), text[at + words.length])) return true
  return false
}

/** Undefined where none fits, or several that differ do. */
export function answerTo({ text, header, options }: AskedQuestion, answers: readonly CaseAnswer[]): string | undefined {
  const named = answers.filter(
    ({ question }) => question && (plain(question) === plain(header) || hasWords(plain(text), plain(question))),
  )
  // `home port` says more than `port`.
  const closest = named.filter(({ question: own }) =>
    named.every(({ question }) => plain(question) === plain(own) || !plain(question).includes(plain(own))),
  )
  const offered = answers.filter(
    ({ question, answer }) => !question && options.some((option) => plain(option) === plain(answer)),
  )
  const [only, rival] = new Set((named.length > 0 ? closest : offered).map(({ answer }) => answer))
  return rival === undefined ? only : undefined
}

/** Without the tool, an expectation that forbids it could never fail, and one that demands it never pass. */
export function needsQuestionTool({ answers, expectations }: Case): boolean {
  const namesIt = (value: string): boolean => value.split(/-?>|[→:\n]/).some((name) => isQuestionTool(name))
  return answers !== undefined || expectations.some(({ kind, value }) => kind.startsWith('tool_') && namesIt(value))
}

export function lacksQuestionTool(agent: AgentId, mode: Mode): boolean {
  return !abilitiesOf(agent).asksIn.includes(mode)
}

/** The case needs the question tool, and this agent would not offer it. */
export function isUnanswerable(snapshot: Case, agent: AgentId, mode: Mode): boolean {
  return needsQuestionTool(snapshot) && lacksQuestionTool(agent, mode)
}

/** The most model calls that one attempt's simulated user makes. */
export function userCallsOf({ user, followUps = [] }: Case): number {
  return user ? Math.max(0, user.maxTurns - 1 - followUps.length) : 0
}

/** What such a case tests is the conversation, so a part of it proves no pass. */
export function isDialogue(snapshot: Case): boolean {
  return Boolean(snapshot.user) || needsQuestionTool(snapshot) || snapshot.expectations.some(({ turn }) => turn)
}
