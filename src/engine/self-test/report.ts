// A bundle for a bug report. It is built from what is known to be harmless, and what must be quoted is scrubbed.
import { arch, platform, release } from 'node:os'
import { version } from '../../../package.json'
import { CLI_AGENT_IDS } from '../../domain/model/agent'
import { outcomeOf } from '../../domain/judge/outcome'
import type { EvidenceEvent } from '../../domain/model/evidence'
import { parseJson } from '../../domain/model/json'
import { isPhrase, type PhraseValue, type Wording } from '../../domain/model/phrase'
import type { Problem } from '../../domain/model/problem'
import type { Attempt } from '../../domain/model/run'
import type { SelfTest } from '../../domain/model/self-test'
import { clip } from '../../domain/model/words'
import { codeOf } from '../../messages/json'
import { inLanguage } from '../../messages/language'
import { words } from '../../messages/say'
import { PROFILES } from '../agents/profiles'
import { scrubberFor, type Scrub, type Secrets } from './scrub'

/** One prompt, and all that the agent wrote for it. */
export interface Sent {
  readonly attempt: Attempt
  readonly output: string
  readonly stderr: string
}

const PREFIXES = [...CLI_AGENT_IDS, 'ANTHROPIC', 'OPENAI', 'GOOGLE', 'AWS', 'AZURE', 'DASHSCOPE', 'MOONSHOT', 'GH']
const OF_AN_AGENT = new RegExp(`^(${PREFIXES.join('|')})_|_PROXY$|CERT|^(SHELL|CI)$`, 'i')
/** The fields by which an agent tells its records apart. */
const KINDS = /^(type|subtype|role|status|tool|tool_name|hook_event_name|stop_reason|reason)$/
const FIELD = /^[a-z]+(_[a-z\d]{1,12})+$/
const [MOST_RECORDS, MOST_ITEMS, LONGEST_TEXT] = [300, 8, 400]

/** A record's fields without their values, which is enough to fix the code that reads it. */
function shapeOf(value: unknown, scrub: Scrub, key = ''): unknown {
  if (typeof value === 'string' && KINDS.test(key) && /^[A-Za-z_.-]{1,40}$/.test(value)) return scrub(value)
  if (Array.isArray(value)) return value.slice(0, MOST_ITEMS).map((item) => shapeOf(item, scrub))
  if (value === null || typeof value === 'boolean') return value
  if (typeof value !== 'object') return `<${typeof value}>`
  const named = (name: string): string => (FIELD.test(name) ? name : scrub(name))
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [named(name), shapeOf(item, scrub, name)]))
}

/** The values in which a phrase quotes an agent, a model or an error. */
const QUOTING = /^(said|reply|refusal|cause|message)$/

function withoutQuotes(wording: Wording): Wording {
  if (!isPhrase(wording)) return '…'
  const values = Object.entries(wording.values ?? {}).map(([name, value]): [string, PhraseValue] => [
    name,
    isPhrase(value) || (typeof value === 'string' && QUOTING.test(name)) ? withoutQuotes(value) : value,
  ])
  return { ...wording, values: Object.fromEntries(values) }
}

/** A server that refuses a key may repeat it, and Skillwalk cannot mask a key from a login file. So such quotes are left out. */
function problemIn({ message, remedy }: Problem, scrub: Scrub, isOfKey: boolean): object {
  return {
    ...(isPhrase(message) && { code: codeOf(message) }),
    message: scrub(words(isOfKey ? withoutQuotes(message) : message)),
    remedy: scrub(words(remedy)),
  }
}

function eventIn(event: EvidenceEvent, scrub: Scrub): object {
  const quoted = (text: string): string => clip(scrub(text), LONGEST_TEXT)
  const { type, at } = event
  switch (event.type) {
    case 'skills-listed':
      return { at, type, count: event.skills.length, includesStaged: event.includesStaged }
    case 'skill-loaded':
      return { at, type, copy: event.copy, inferred: event.inferred }
    case 'tool-call':
      return { at, type, summary: quoted(event.summary) }
    case 'tool-result':
      return { at, type, status: event.status, ...(event.status !== 'ok' && { output: quoted(event.output) }) }
    case 'reply':
      return { at, type, text: quoted(event.text) }
    case 'turn-ended':
      return { at, type, cause: event.failure?.cause, fault: event.failure?.fault }
    default:
      return { at, type }
  }
}

function textOf(test: SelfTest, sent: readonly Sent[], secrets: Secrets): string {
  const scrub = scrubberFor(secrets, test)
  const profile = PROFILES.find(({ id }) => id === test.agent)
  const isOfKey = sent.some(({ attempt }) =>
    attempt.evidence.some(
      (event) => event.type === 'turn-ended' && ['wrong-key', 'forbidden'].includes(event.failure?.fault ?? ''),
    ),
  )
  const report = {
    ...{ skillwalk: version, node: process.versions.node, system: `${platform()} ${release()} ${arch()}` },
    ...{ ...test, model: test.model && scrub(test.model) },
    ...{ leastVersion: profile?.leastVersion, testedVersion: profile?.version },
    links: test.links.map(({ id, result, detail, problem }) => ({
      ...{ id, result, detail: detail && scrub(words(detail)) },
      problem: problem && problemIn(problem, scrub, isOfKey),
    })),
    variablesSet: Object.keys(secrets.env)
      .filter((name) => OF_AN_AGENT.test(name))
      .sort()
      .map(scrub),
    attempts: sent.map(({ attempt, output, stderr }) => ({
      ...{ prompt: attempt.case.prompt, outcome: outcomeOf(attempt.evidence).outcome },
      evidence: attempt.evidence.map((event) => eventIn(event, scrub)),
      stderr: isOfKey ? null : scrub(stderr),
      records: output
        .split('\n', MOST_RECORDS)
        .filter(Boolean)
        .map((line) => JSON.stringify(shapeOf(parseJson(line) ?? line, scrub))),
    })),
  }
  return `${JSON.stringify(report, null, 2)}\n`
}

/** Always in English, like all JSON that Skillwalk writes. */
export function reportOf(test: SelfTest, sent: readonly Sent[], secrets: Secrets): Promise<string> {
  return inLanguage('en', () => textOf(test, sent, secrets))
}
