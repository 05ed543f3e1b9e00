// What a mock's `expect` and `match`, and an expectation's `with`, ask of a call's arguments.
import { isDeepStrictEqual } from 'node:util'
import { isConditions, isPattern, type Conditions } from '../../domain/judge/expectations/mock-calls'
import { patternOf } from '../../domain/judge/expectations/text'
import { againstClock } from '../files/clock'

const TYPES: Readonly<Record<string, (value: unknown) => boolean>> = {
  string: (value) => typeof value === 'string',
  number: (value) => typeof value === 'number',
  boolean: (value) => typeof value === 'boolean',
  array: Array.isArray,
  object: isConditions,
}

const isType = (wanted: unknown): wanted is string => typeof wanted === 'string' && Object.hasOwn(TYPES, wanted)

/** A key may itself have a dot. */
export function valueAt(input: unknown, path: string): unknown {
  const own = (above: unknown, key: string): unknown =>
    typeof above === 'object' && above !== null && Object.hasOwn(above, key) ? (above as Conditions)[key] : undefined
  const whole = own(input, path)
  return whole === undefined ? path.split('.').reduce(own, input) : whole
}

export function asPlainText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '')
}

/** YAML makes a number of `42`, and a model may send either. */
function isSame(wanted: unknown, value: unknown): boolean {
  return typeof wanted === 'object' || typeof value === 'object'
    ? isDeepStrictEqual(wanted, value)
    : asPlainText(wanted) === asPlainText(value)
}

function meets(wanted: unknown, value: unknown): boolean {
  if (value === undefined) return false
  if (isType(wanted)) return TYPES[wanted]?.(value) ?? false
  if (isPattern(wanted)) return againstClock(() => patternOf(wanted).test(asPlainText(value)))
  return [wanted].flat().some((each) => isSame(each, value))
}

/** The paths of those that the arguments do not meet. Throws a Refusal if a pattern takes too long. */
export function unmetOf(conditions: Conditions, input: unknown): string[] {
  return Object.keys(conditions).filter((path) => !meets(conditions[path], valueAt(input, path)))
}

/** The conditions that these very arguments meet. In a list, a value is never taken for a type or a pattern. */
export function conditionsFor(input: Conditions): Conditions {
  const plain = (value: unknown): unknown =>
    Array.isArray(value) || isType(value) || isPattern(value) ? [value] : value
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [key, plain(value)]))
}
