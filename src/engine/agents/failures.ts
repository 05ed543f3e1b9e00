import type { Failure, FailureCause, Observation, SetupFault } from '../../domain/model/evidence'
import type { Phrase, Wording } from '../../domain/model/phrase'
import { clip, oneLine } from '../../domain/model/words'
import { phrase, problem } from '../../messages/phrase'
import type { Cli } from './agent'

/** `hasNoKey` is for an agent that sends a request even so, and is then answered as for a wrong key. */
export type Named = Pick<Cli, 'name' | 'version'> & { readonly hasNoKey?: boolean }

const LOGIN =
  /\b401\b|unauthori[sz]ed|unauthenticated|authentication|not logged in|(log|sign) ?in again|api[ _-]?key|auth method|missing environment variable/i
/** A `kind` for `apiFailure`: there was no key to refuse. */
// Not translated: it is only matched.
export const NO_KEY = 'not logged in'
/** A `kind` for `apiFailure`: the request got no HTTP response. */
export const NO_RESPONSE = 'no-response'
const NO_LOGIN =
  /not logged in|auth method|load the default credentials|missing (environment variable|bearer|auth|api[ _-]?key)|api[ _-]?key( header)? is (missing|required)|\bno (api[ _-]?key|auth|cookie auth)|n't provide an api key/i
const RATE_LIMIT = /\b429\b|rate[ _-]?limit|too many requests|usage limit|quota|resource[ _]exhausted/i

const TOKEN_LIMIT = /reason: max_output_tokens|output token maximum|exceeded the token limit/
/** OpenAI's `finish_reason` for it, and those that DeepSeek, Zhipu and other providers add. */
const BROKEN_OFF =
  /^(content_filter|repetition_truncation|insufficient_system_resource|sensitive|network_error|model_context_window_exceeded|error|abort(ed)?)$/
/** Brief faults that the agent does not retry: an overload in Codex, and a stream that breaks in Gemini CLI. */
const UNRETRIED = /Selected model is at capacity|API Error: terminated/

/** An HTTP status, and not any number in a message. */
const status = (code: string): string => `(^|\\b(status|error|code|http)\\W{1,3})${code}\\b`
const OUTAGE = new RegExp(status('5\\d\\d'), 'i')
/** In the agents' words and their runtimes'. The first that fits is taken: a proxy's 407 also speaks of authentication. */
const FAULTS: readonly (readonly [SetupFault, RegExp])[] = [
  [
    'proxy',
    new RegExp(`${status('407')}|proxy auth(entication|orization)|proxy response|PROXY_TUNNEL|open a tunnel`, 'i'),
  ],
  ['certificate', /certificate|\bCERT_|_CERT\b|UnknownIssuer/i],
  ['forbidden', new RegExp(status('403'), 'i')],
  ['wrong-key', LOGIN],
  ['not-found', new RegExp(`${status('404')}|issue with the selected model`, 'i')],
  [
    'unreachable',
    /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|connection (refused|failed)|(unable to|cannot) connect|fetch failed|error sending request|^no-response$/i,
  ],
  [
    'bad-answer',
    /<(!doctype )?html|HTML page|malformed response|Incomplete JSON|without sending any chunks|closed before response\.completed/i,
  ],
]
/** From the agent itself, and not from a script that it ran. */
const NO_SHELL =
  /on Windows requires (git-bash|either Git|a shell)|unable to find CLAUDE_CODE_GIT_BASH_PATH|^.{0,40}No suitable shell found/im

/** In a tool's output, the agent has no name. */
type Speaker = Readonly<Record<'name', Wording>>

const quote = (text: string): string => clip(oneLine(text), 300)

function faulted(cause: FailureCause, fault: SetupFault, { name }: Speaker, text: string): Failure {
  return { cause, fault, ...problem(`fault.${fault}`, { name, said: quote(text) }) }
}

export function noLogin({ name }: Named, said = ''): Failure {
  return { cause: 'login', ...problem('fault.no-login', { name, said: quote(said), isSilent: said === '' }) }
}

export function badAnswer(cli: Named, said: string): Failure {
  return faulted('api-error', 'bad-answer', cli, said)
}

/** `reason` is the API's own name for why the reply ended, such as `content_filter`. */
export function brokeOff({ name }: Named, reason: string): Failure {
  return { cause: 'api-error', ...problem('fault.reply-stopped', { name, said: quote(reason) }) }
}

/** Null unless these words of the agent's say that it has no shell. */
export function noShellIn(cli: Speaker, said: string): Failure | null {
  const at = said.search(NO_SHELL)
  return at < 0 ? null : faulted('crash', 'no-shell', cli, said.slice(said.lastIndexOf('\n', at) + 1))
}

export function cutShort({ name }: Named): Failure {
  return { cause: 'token-limit', ...problem('fault.token-limit', { name }) }
}

/** Null for a `finish_reason` that is not known to be a fault, since servers have many names for an ordinary end. */
export function endedEarly(cli: Named, reason: string | null | undefined): Failure | null {
  if (reason === 'length') return cutShort(cli)
  return reason && BROKEN_OFF.test(reason) ? brokeOff(cli, reason) : null
}

/** `kind` is the agent's own name or status for the error, where it gives one. */
export function apiFailure(cli: Named, text: string, kind = ''): Failure {
  if (TOKEN_LIMIT.test(text)) return cutShort(cli)
  const values = { name: cli.name, said: quote(text) }
  const is = (pattern: RegExp): boolean => [kind, text.replace(/https?:\S+/g, '')].some((each) => pattern.test(each))
  if (is(RATE_LIMIT)) return { cause: 'rate-limit', ...problem('fault.rate-limit', values) }
  if (is(NO_LOGIN) || (cli.hasNoKey && is(LOGIN) && !is(/proxy/i))) return noLogin(cli, text)
  // A gateway that is down for a moment may say so in a web page, or in the words of its own connection.
  const [fault] = (!is(OUTAGE) && FAULTS.find(([, pattern]) => is(pattern))) || []
  const isOfLogin = fault === 'wrong-key' || (fault === 'forbidden' && is(LOGIN))
  if (fault) return faulted(isOfLogin ? 'login' : 'api-error', fault, cli, text)
  return { cause: is(UNRETRIED) ? 'unavailable' : 'api-error', ...problem('fault.api-error', values) }
}

/** The turn continues and may still load the skill. It ends with this failure, because the subagent had no chance to load it. */
export function inSubagent(failure: Failure): Failure {
  return { ...failure, message: phrase('fault.in-subagent', { cause: failure.message }) }
}

export function unreadable({ name, version }: Named, doubt: Phrase): Failure {
  return { cause: 'unreadable', ...problem('fault.unreadable', { name, version, doubt }) }
}

export function failed(failure: Failure): Observation[] {
  return [{ type: 'turn-ended', failure }]
}
