import type { Failure, FailureCause, Observation, SetupFault } from '../../domain/model/evidence'
import { Refusal } from '../../messages/problem'
import { clip, oneLine } from '../../domain/model/words'
import { say, words } from '../../messages/say'
import type { Cli } from './agent'

/** `hasNoKey` is for an agent that sends a request even so, and is then answered as for a wrong key. */
export type Named = Pick<Cli, 'name' | 'version'> & { readonly hasNoKey?: boolean }

const LOGIN =
  /\b401\b|unauthori[sz]ed|unauthenticated|authentication|not logged in|(log|sign) ?in again|api[ _-]?key|auth method|missing environment variable/i
/** There was no key to refuse. */
export const NO_KEY = 'not logged in'
const NO_LOGIN =
  /not logged in|auth method|load the default credentials|missing (environment variable|bearer|auth|api[ _-]?key)|api[ _-]?key( header)? is (missing|required)|\bno (api[ _-]?key|auth|cookie auth)|n't provide an api key/i
const RATE_LIMIT = /\b429\b|rate[ _-]?limit|too many requests|usage limit|quota|resource[ _]exhausted/i

const TOKEN_LIMIT = /reason: max_output_tokens|output token maximum|exceeded the token limit/
/** Brief faults that the agent does not retry: an overload in Codex, and a stream that breaks in Gemini CLI. */
const UNRETRIED = /Selected model is at capacity|API Error: terminated/

/** An HTTP status, and not any number in a message. */
const status = (code: string): string => `(^|\\b(status|error|code|http)\\W{1,3})${code}\\b`
const OUTAGE = new RegExp(status('5\\d\\d'), 'i')
/** In the agents' words and their runtimes'. The first that fits is taken: a proxy's 407 also speaks of authentication. */
const FAULTS: readonly (readonly [SetupFault, RegExp])[] = [
  ['proxy', new RegExp(`${status('407')}|proxy authentication|PROXY_TUNNEL|open a tunnel`, 'i')],
  ['certificate', /certificate|\bCERT_|_CERT\b|UnknownIssuer/i],
  ['forbidden', new RegExp(status('403'), 'i')],
  ['wrong-key', LOGIN],
  ['not-found', new RegExp(`${status('404')}|issue with the selected model`, 'i')],
  [
    'unreachable',
    /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|connection (refused|failed)|(unable to|cannot) connect|fetch failed|error sending request|^No answer,/i,
  ],
  ['bad-answer', /<(!doctype )?html|HTML page|malformed response|Incomplete JSON|closed before response\.completed/i],
]
/** From the agent itself, and not from a script that it ran. */
const NO_SHELL =
  /on Windows requires (git-bash|either Git|a shell)|unable to find CLAUDE_CODE_GIT_BASH_PATH|^.{0,40}No suitable shell found/im

function faulted(cause: FailureCause, fault: SetupFault, { name }: Pick<Cli, 'name'>, text: string): Failure {
  const values = { name, said: clip(oneLine(text), 300) }
  return { cause, fault, message: say(`fault.${fault}`, values), remedy: say(`fault.${fault}.remedy`, values) }
}

export function refusalOf({ message, remedy }: Failure): Refusal {
  return new Refusal({ message, remedy })
}

export function noLogin({ name }: Named, said = ''): Failure {
  const values = { name, said: clip(oneLine(said), 300), isSilent: said === '' }
  return { cause: 'login', message: say('fault.no-login', values), remedy: say('fault.no-login.remedy', values) }
}

export function badAnswer(cli: Named, said: string): Failure {
  return faulted('api-error', 'bad-answer', cli, said)
}

export function noShell(cli: Pick<Cli, 'name'>, said: string): Failure {
  return faulted('crash', 'no-shell', cli, said)
}

/** Null unless these words of the agent's say that it has no shell. */
export function noShellIn(cli: Pick<Cli, 'name'>, said: string): Failure | null {
  const at = said.search(NO_SHELL)
  return at < 0 ? null : noShell(cli, said.slice(said.lastIndexOf('\n', at) + 1))
}

export function cutShort({ name }: Named): Failure {
  return {
    cause: 'token-limit',
    message: 'The reply stopped at the model’s token limit, so it is not whole.',
    remedy: `Raise the limit on output tokens in the settings of ${name} or of your provider, or ask for a shorter reply.`,
  }
}

/** `kind` is the agent's own name or status for the error, where it gives one. */
export function apiFailure(cli: Named, text: string, kind = ''): Failure {
  if (TOKEN_LIMIT.test(text)) return cutShort(cli)
  const { name } = cli
  const said = `${name} said: “${clip(oneLine(text), 300)}”`
  const is = (pattern: RegExp): boolean => [kind, text.replace(/https?:\S+/g, '')].some((each) => pattern.test(each))
  if (is(RATE_LIMIT)) {
    return { cause: 'rate-limit', message: `The model is rate-limited. ${said}`, remedy: 'Wait, then try again.' }
  }
  if (is(NO_LOGIN) || (cli.hasNoKey && is(LOGIN) && !is(/proxy/i))) return noLogin(cli, text)
  // A gateway that is down for a moment may say so in a web page, or in the words of its own connection.
  const [fault] = (!is(OUTAGE) && FAULTS.find(([, pattern]) => is(pattern))) || []
  const isOfLogin = fault === 'wrong-key' || (fault === 'forbidden' && is(LOGIN))
  if (fault) return faulted(isOfLogin ? 'login' : 'api-error', fault, cli, text)
  const remedy = 'Check your connection, provider, model and account, then try again.'
  return { cause: is(UNRETRIED) ? 'unavailable' : 'api-error', message: `The model’s API failed. ${said}`, remedy }
}

/** The turn goes on, and may yet load the skill. But it ends with this, since the subagent never had its chance to. */
export function inSubagent(failure: Failure): Failure {
  return { ...failure, message: `A subagent failed. ${words(failure.message)}` }
}

export function unreadable({ name, version }: Named, what: string): Failure {
  return {
    cause: 'unreadable',
    message: `The output of ${name} ${version} could not be understood: ${what}.`,
    remedy: `Update Skillwalk, or use a version of ${name} that it is tested with.`,
  }
}

export function failed(failure: Failure): Observation[] {
  return [{ type: 'turn-ended', failure }]
}
