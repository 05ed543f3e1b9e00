// Under en-XA every vowel from the catalogue has an accent, so a plain vowel shows text that came from elsewhere.
import { userInfo } from 'node:os'
import { AGENT_NAMES, CLI_AGENT_IDS } from '../../../src/domain/model/agent.ts'
import { EN } from '../../../src/messages/en/index.ts'

/** The same in every language: products, keys, a tool, a model and its effort, streams, and the bundled skills. */
const NAMES = new RegExp(
  `\\b(${[
    'skillwalk-self-test|rmb-uppercase|tide-table|storyboard|my-agent \\{prompt',
    ...CLI_AGENT_IDS.map((id) => AGENT_NAMES[id]),
    'Skillwalk|Claude (API|marketplace)|OpenAI API|claude\\.ai|ClawHub',
    'Enter|Esc|Shift|Delete|Alt|Bash|claude-[\\w.-]+|medium|stdout|stderr',
    userInfo().username,
  ].join('|')})\\b`,
  'g',
)
/** The first screen quotes the English examples, and Checks quotes what each agent tells its model. */
const QUOTED =
  /^(Turns a story, a poem|Gives high and low water|- \d+(: \(file:| — \(no description)|<name>|- (tide-table|storyboard))/
const PATHS = /[\w.~-]*\/[\w./-]+|[\w-]*\.(md|yaml|json|mjs|csv|env)\b/g
const HASHES_AND_DATES = /\b[\da-f]{6,}(-[\da-f]+)*\b|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM)\b/g

/** Runs in the page. Text in a closed `details` counts, since one click shows it. */
export function readTexts(html) {
  const root = html ? new DOMParser().parseFromString(html, 'text/html') : document
  const verbatim = 'code, kbd, .mono, .source, .passage, .xterm, script, style'
  return [...root.querySelectorAll('title, body *')]
    .filter((element) => !element.closest(verbatim))
    .flatMap((element) => [
      ...[...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE).map(({ data }) => data),
      ...['aria-label', 'title', 'placeholder', 'alt', 'label'].map((name) => element.getAttribute(name) ?? ''),
    ])
}

function isStray(text) {
  if (QUOTED.test(text)) return false
  const hasCode = text.match(/[a-z][\w.-]*\w/g)?.some((word) => word.includes('.') && Object.hasOwn(EN, word))
  const rest = text
    .replace(/`[^`]*`/g, '')
    .replace(PATHS, '')
    .replace(NAMES, '')
    .replace(HASHES_AND_DATES, '')
  return hasCode || text.includes('[object Object]') || /[aeiouyAEIOU]/.test(rest)
}

export const straysAmong = (texts) => [...new Set(texts)].filter(isStray)
