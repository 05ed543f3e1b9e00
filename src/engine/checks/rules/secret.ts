import { problem } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import { findSecrets, type Secret } from '../../secrets/shapes'
import { startOfLine } from '../code'
import type { Report, Rule } from '../rule'

const MAY_BE_STAGED = /(^|\/)(tests?|fixtures?|examples?|evals)\/|(^|[/_.-])test[_.-]/i

const NAME = /([\p{L}\d_.-]*)\\{0,3}["']? ?[:=：] ?\\{0,3}["']?$/u
const OPENS_DOORS =
  /api|app|access|auth|secret|private|master|admin|licen[cs]e|sign|crypt|subscription|account|client|service|session|token|password|密/i
/** They name a row or a page, or are made to be published. */
const OPENS_NONE =
  /(site|anon|search|dedup\w*|lookup|trace|request|continuation|pagination|cursor|sync|folder|file|node|wiki|docx?|sheet|obj|(bi)?table(_app)?)[_-]?(key|token)$/i
/** A part of a UUID, a hash, a number, a ULID or a word. */
const ID = /^([\da-f]*|[\dA-F]+|[\dA-HJKMNP-TV-Z]{26}|[A-Za-z][a-z]*\d{0,4})$/

/** A value that only its name gave away, and whose name does not say that it is a credential. It is still masked. */
function isIdentifier({ kind, index, value }: Secret, text: string): boolean {
  if (kind !== 'named') return false
  const name = NAME.exec(text.slice(Math.max(0, index - 60), index))?.[1] ?? ''
  const isJoined = /[/_+-]/.test(value) || /^[:|#]\w/.test(text.slice(index + value.length, index + value.length + 2))
  return (
    OPENS_NONE.test(name) ||
    /^(pk_(live|test)|phc)_/.test(value) ||
    (!OPENS_DOORS.test(name) && isJoined && value.split(/[/_+-]/).every((part) => ID.test(part)))
  )
}

/** A signed address or a shared link opens that one thing. Stars, or the alphabet in order, mark a sample. */
function isHarmless({ index, value }: Secret, text: string): boolean {
  const [before, after] = [
    text.slice(Math.max(0, index - 30), index),
    text.slice(index + value.length, index + value.length + 6),
  ]
  return (
    /[?&;](\w*AccessKeyId|x-\w+-credential|q-ak|auth_key|(link|share|invite)_token)=$/i.test(before) ||
    /^(\\?\*){3}/.test(after) ||
    /a1b2c3d4e5f6/i.test(value)
  )
}

/** A page copied from an API's reference, whose values are samples. */
function isInApiPage(file: string, text: string, index: number): boolean {
  const heading = file.endsWith('.md') && /^#+ .*/.exec(text.slice(text.lastIndexOf('\n##', index) + 1, index))?.[0]
  return Boolean(
    heading && /\b(responses?|returns|parameters)\W*$|返回|响应|请求参数|^#+ [* ]*示例[* ]*$/i.test(heading),
  )
}

const LISTS_REQUEST = /^#+ [* ]*(请求参数|request parameters)/im
const LISTS_RESPONSE = /^#+ [* ]*((返回|响应)参数|response (parameters|elements))/im
const HAS_SAMPLE_COLUMN = /^[|* ]*(示例值|example)[|* ]*$|\| *\**(示例值|example( value)?)\** *\|/im
/** A value that is alone in its cell, or is a field of a JSON reply. One in a command or in code is neither. */
const IS_SHOWN = /^\s*("\w+": *")?[^\s"'=]*(\?\S*)?$|\| *`?$/

/** A provider's reference for one operation has a sample of each field, and its keys look like real ones. */
function isSampleField({ index }: Secret, file: string, text: string): boolean {
  return (
    file.includes('/') &&
    isInApiPage(file, text, index) &&
    IS_SHOWN.test(text.slice(startOfLine(text, index), index)) &&
    [LISTS_REQUEST, LISTS_RESPONSE, HAS_SAMPLE_COLUMN].every((sign) => sign.test(text))
  )
}

function severityOf({ kind, index }: Secret, file: string, text: string): Report['severity'] {
  if (file.includes('/') && isInApiPage(file, text, index)) return kind === 'certain' ? 'warning' : 'note'
  const isStaged = MAY_BE_STAGED.test(file) || /example|示例/i.test(text.slice(Math.max(0, index - 40), index))
  return kind === 'certain' && !isStaged ? 'error' : 'warning'
}

export const secret: Rule = {
  id: 'secret',
  check: ({ texts, belonging }) =>
    [...texts.values()]
      .filter(({ path }) => !belonging.privateFiles.some((file) => file.path === path && file.isIgnored))
      .flatMap(({ path: file, text }) =>
        findSecrets(text)
          .filter(
            (found) => !isIdentifier(found, text) && !isHarmless(found, text) && !isSampleField(found, file, text),
          )
          .slice(0, 5)
          .map((found): Report => ({
            severity: severityOf(found, file, text),
            file,
            line: lineAt(text, found.index),
            ...(found.value.startsWith('PRIVATE')
              ? problem('finding.secret.private-key')
              : problem('finding.secret.found', { start: found.value.slice(0, 4) })),
          })),
      ),
}
