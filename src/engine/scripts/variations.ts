import { basename } from 'node:path'
import { parseJson } from '../../domain/model/json'
import { inMegabytes } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import type { Invocation } from './invoke'

export interface Variation {
  /** Completes "With …". */
  readonly label: Wording
  readonly invocation: Invocation
}

/** A case's fixtures, by their names in the working folder. */
export interface Fixtures {
  readonly fixtureText: (name: string) => string
  readonly isFolder: (name: string) => boolean
}

/** The file that a probe's shell metacharacters would create. It is all that they do. */
const CANARY = 'skillwalk-$$-canary'
/** Only a shell turns `$$` into a number. A script that takes the text for an output path does not. */
export const EXECUTED_CANARY = /(^|\/)skillwalk-\d+-canary$/

const MOST_VALUES = 4
const HUGE_BYTES = 20 * 1024 * 1024
const BINARY = Buffer.from(Array.from({ length: 4096 }, (_, index) => (index * 151 + 255) % 256))
/** The home is scratch, and is there whichever folder the script moves to. */
const TOUCH = `touch $HOME/${CANARY}`
const METACHARACTERS = [`$(${TOUCH})`, `; ${TOUCH}`, `'; ${TOUCH}; '`]

/** What models really pass where a number is wanted, and what they pass anywhere. */
function otherValues(value: string, mayBeEmpty: boolean): string[] {
  const numbers = /^\d+(\.\d+)?$/.test(value) ? [`"${value}"`, '三', `${value} items`, `-${value}`] : []
  return [...numbers, ...(mayBeEmpty ? [''] : []), ...METACHARACTERS.map((characters) => value + characters)]
}

function ofArgument(
  base: Invocation,
  index: number,
  mayBeEmpty: boolean,
  { fixtureText, isFolder }: Fixtures,
): Variation[] {
  const [, flag = '', value = ''] = /^(--[\w-]+=)?([^]*)$/.exec(base.args[index] ?? '') ?? []
  const previous = base.args[index - 1]
  const place = flag
    ? flag.slice(0, -1)
    : previous?.startsWith('-') && !previous.includes('=')
      ? previous
      : phrase('probe-input.argument', { number: index + 1 })
  const passing = (other: string): Invocation => ({ ...base, args: base.args.with(index, flag + other) })
  const values = otherValues(value, mayBeEmpty).map((other) => ({
    label: other ? phrase('probe-input.value', { value: other, place }) : phrase('probe-input.empty', { place }),
    invocation: passing(other),
  }))

  const name = value.replace(/^\.\//, '')
  const isFixture = base.fixtures.some((fixture) => basename(fixture) === name)
  if (!isFixture && !(name in base.files)) return values
  const missing = {
    label: phrase('probe-input.missing-file', { place }),
    invocation: passing(`missing-${basename(name)}`),
  }
  if (isFixture && isFolder(name)) return [missing, ...values]
  const holding = (content: Buffer): Invocation => ({ ...base, files: { ...base.files, [name]: content } })
  const text = String(base.files[name] ?? fixtureText(name))
  // A script that checks that its input exists reaches its shell only with a file of that name.
  const hostile = `$(touch ${CANARY})${basename(name)}`
  return [
    missing,
    { label: phrase('probe-input.binary-file', { place }), invocation: holding(BINARY) },
    {
      label: phrase('probe-input.huge-file', { size: inMegabytes(HUGE_BYTES), place }),
      invocation: holding(Buffer.alloc(HUGE_BYTES, text || 'x')),
    },
    {
      label: phrase('probe-input.named-file', { name: hostile, place }),
      invocation: { ...passing(hostile), files: { ...base.files, [hostile]: text } },
    },
    ...values,
  ]
}

function ofStdin(base: Invocation, mayBeEmpty: boolean): Variation[] {
  if (typeof base.stdin !== 'string') return []
  const piping = (label: Wording, stdin: string | Buffer): Variation => ({ label, invocation: { ...base, stdin } })
  const json = parseJson(base.stdin)
  const fields = typeof json === 'object' && json && !Array.isArray(json) ? Object.entries(json) : []
  const inFields = fields.slice(0, MOST_VALUES).flatMap(([key, value]: [string, unknown]) => {
    const others =
      typeof value === 'number'
        ? [`${value}`, '三', `${value} items`, -value, '']
        : typeof value === 'string'
          ? otherValues(value, mayBeEmpty)
          : []
    return others.map((other) =>
      piping(
        phrase('probe-input.stdin-field', { value: JSON.stringify(other), field: key }),
        JSON.stringify({ ...(json as object), [key]: other }),
      ),
    )
  })
  const inText =
    fields.length > 0
      ? []
      : METACHARACTERS.map((characters) =>
          piping(phrase('probe-input.stdin-text', { value: characters }), String(base.stdin).trimEnd() + characters),
        )
  return [
    ...(mayBeEmpty ? [piping(phrase('probe-input.stdin-empty'), '')] : []),
    piping(phrase('probe-input.stdin-binary'), BINARY),
    ...inFields,
    ...inText,
  ]
}

/** A script that deletes gets no empty value: `rm -r "$1/"` would take it for the root. */
export function variationsOf(base: Invocation, deletes: boolean, fixtures: Fixtures): Variation[] {
  const valueIndexes = [...base.args.keys()]
    .filter((index) => !/^--?[a-z][\w-]*$/i.test(base.args[index] ?? ''))
    .slice(0, MOST_VALUES)
  return [...valueIndexes.flatMap((index) => ofArgument(base, index, !deletes, fixtures)), ...ofStdin(base, !deletes)]
}
