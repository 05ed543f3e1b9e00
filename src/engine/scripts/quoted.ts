import { readFileSync } from 'node:fs'
import { escaped } from '../../domain/judge/expectations/text'
import { LIMITS } from '../../domain/model/limits'
import { memo } from '../../domain/model/memo'
import { isSign } from './hindrance'
import type { Layout } from './layout'

/** Any test code, with its helpers and mocks. The checks' `TEST` leaves those out, and `PLACES` needs the skill's root. */
const TEST_CODE = /(^|\/)((tests?|__tests__)\/.*|test_[^/]*|[^/]*[._](test|spec))\.(py|[cm]?[jt]s|sh)$/
const LITERAL = /(['"`])([^'"`\n]{5,200})\1|(?<=[(,:] ?)\/([^/\n]{5,200})\/[a-z]*(?=[,) ])/g
/** How Python and Node begin an error that really came from the system. */
const FROM_SYSTEM = String.raw`(?<!\[Errno -?\d+\] |\[WinError \d+\] |connect |getaddrinfo |Error: (?=E[A-Z]+: ))`

const signsInTests = memo(({ files }: Layout): string[] =>
  files
    .filter(({ path, bytes }) => TEST_CODE.test(path) && bytes <= LIMITS.textFileBytes)
    .flatMap(({ realPath }) => [...readFileSync(realPath, 'utf8').matchAll(LITERAL)])
    .map(([, , text, pattern]) => text ?? pattern ?? '')
    .filter(isSign),
)

/** A test that expects or mocks an error such as "Connection refused" prints those words when it fails, on any machine. */
export function withoutQuotedSigns(output: string, layout: Layout): string {
  const quoted = signsInTests(layout).map(escaped)
  return quoted.length === 0 ? output : output.replace(new RegExp(`${FROM_SYSTEM}(${quoted.join('|')})`, 'g'), '')
}
