import { hostname, userInfo } from 'node:os'
import { stripVTControlCharacters } from 'node:util'
import { escaped } from '../../domain/judge/expectations/text'
import type { SelfTest } from '../../domain/model/self-test'
import { settingsOfAgents } from '../agents'
import type { Environment } from '../process/environment'
import { withoutHome } from '../records/mask'
import { Mask } from '../secrets/mask'
import { MASK } from '../secrets/spans'
import { secretsIn } from '../secrets/values'

export type Scrub = (text: string) => string

export interface Secrets {
  readonly env: Environment
  /** Those that only the agent could tell. */
  readonly settings: unknown
}

const EMAIL = /[\w.+-]+@[\w-]+(\.[\w-]+)*\.[a-z]{2,}/gi
const HOST = /(?<=:\/\/)(?!(?:127\.0\.0\.1|localhost)[:/\s])[^\s/"'”)]+/g
/** A key from a login file or a helper is known to no mask. Nor is an account's id. */
const LIKE_A_KEY = /(?<![\w+=-])(?=[\w+=-]*\d)(?=[\w+=-]*[A-Za-z])[\w+=-]{12,}/g
/** As in a line of the settings that the agent could not read, and so nor could the mask. */
const AFTER_ITS_NAME =
  /(?<=(?:bearer |(?:key|token|secret)["']? ?[:=] ?["']?))[^\s"'”]+|(?<=headers?["']? ?[:=])[^}\n”]+/gi
/** Windows' short form of a user's folder. */
const SHORT_NAME = /[^\s/\\]{1,6}~\d+(?=[/\\])/g

/** Even one that is no secret may name a person or a team. */
function headerValuesIn(data: unknown, isHeader = false): string[] {
  if (typeof data === 'object' && data !== null)
    return Object.entries(data).flatMap(([key, item]) => headerValuesIn(item, isHeader || /headers?$/i.test(key)))
  if (typeof data !== 'string' || !isHeader) return []
  return [data, ...data.split(/\n|\\n|[,;]/).map((part) => part.replace(/^\s*[\w-]+\s*[:=]/, ''))]
}

function anyOf(words: readonly (string | undefined)[]): RegExp {
  const known = words.flatMap((word) => (word && word.trim().length > 1 ? word.trim() : []))
  const longestFirst = known.toSorted((a, b) => b.length - a.length).map(escaped)
  return new RegExp(`(?<![a-z])(?:${longestFirst.join('|') || '(?!)'})(?![a-z])`, 'gi')
}

/** For text that strangers will read. It hides more than a record's mask does, since nothing is judged by it. */
export function scrubberFor(
  { env, settings }: Secrets,
  { model, version }: Pick<SelfTest, 'model' | 'version'>,
): Scrub {
  const ordinary = `${model} ${version}`
  const sources = [env, ...settingsOfAgents(env), settings]
  const secrets = secretsIn(sources)
  const mask = new Mask(withoutHome(env)).learn(secrets)
  const values = anyOf([...headerValuesIn(sources), ...secrets.map(([, value]) => value)])
  const homeName = (env.HOME ?? env.USERPROFILE)?.split(/[/\\]/).findLast(Boolean)
  const names = anyOf([userInfo().username, env.USER, env.USERNAME, env.LOGNAME, homeName, hostname()])
  return (text) =>
    mask
      .text(stripVTControlCharacters(text))
      .replace(values, MASK)
      .replace(HOST, '<host>')
      .replace(EMAIL, '<address>')
      .replace(AFTER_ITS_NAME, MASK)
      .replace(LIKE_A_KEY, (word) => (ordinary.includes(word) ? word : MASK))
      .replace(names, '<user>')
      .replace(SHORT_NAME, '<user>')
}
