import { aboutFile } from '../../domain/judge/expectations/delivery'
import type { Case, CaseProblem } from '../../domain/model/case'
import type { Expectation } from '../../domain/model/expectation'
import { parseJson } from '../../domain/model/json'
import type { Wording } from '../../domain/model/phrase'
import { closest } from '../../domain/model/words'
import { phrase, sentences } from '../../messages/phrase'
import { problemOf, refusal } from '../../messages/problem'
import { readText } from '../files/text'
import type { Checkers } from './checkers'
import type { NamedFiles } from './fixtures'
import type { CaseDocument, CasesRead } from './format'
import type { MockFolders } from './mocks'

function withSchema(expectation: Expectation, file: string, named: NamedFiles): Expectation {
  const { path, rest: value } =
    expectation.kind === 'schema' ? { path: '', rest: expectation.value } : aboutFile(expectation.value)
  if (!value) return expectation
  const isInline = value.startsWith('{')
  const schema = parseJson(isInline ? value : readText(named.locate(value, file)))
  if (schema === undefined) throw refusal('case-file.schema-not-json', { path: value, isInline })
  return isInline ? expectation : { ...expectation, content: (path && `${path}: `) + JSON.stringify(schema) }
}

/** Looks up the checks, schemas, checkers, mocks and fixtures that each case names. A check may be defined in any of the files. */
export function resolveCases(
  documents: readonly CaseDocument[],
  named: NamedFiles,
  checkers: Checkers,
  mocks: MockFolders,
): CasesRead {
  const checks = new Map(documents.toReversed().flatMap((document) => [...(document.checks ?? [])]))
  const problems: CaseProblem[] = documents.flatMap((document) => document.problems)

  function resolved(each: Case, own: CaseDocument['checks']): Case {
    const { file = '', line = 1 } = each.source ?? {}
    const report = (message: Wording): number => problems.push({ file, line, message })
    const reused = (each.checks ?? []).flatMap((check): readonly Expectation[] => {
      const found = own?.get(check) ?? checks.get(check)
      if (found) return found
      const meant = closest(check, [...checks.keys()])
      report(
        meant ? phrase('case-file.misspelt-check', { check, meant }) : phrase('case-file.unknown-check', { check }),
      )
      return [{ kind: 'checklist', value: check, check }]
    })
    const expectations = [...each.expectations, ...reused].map((expectation) => {
      if (expectation.kind === 'checker_passes') return checkers.pinned(expectation, each, report)
      try {
        return expectation.kind.endsWith('schema') ? withSchema(expectation, file, named) : expectation
      } catch (error) {
        const { message, remedy } = problemOf(error)
        report(phrase('case-file.bad-schema', { fault: sentences(message, remedy) }))
        return expectation
      }
    })
    return mocks.withMocks({ ...each, expectations })
  }

  function withFixtures(each: Case): Case {
    const { file = '', line = 1 } = each.source ?? {}
    const fixtures = named.fixturesOf(each).map((fixture) => mocks.guarded(checkers.guarded(fixture)))
    for (const { fault } of fixtures)
      if (fault) problems.push({ file, line, message: phrase('case-file.bad-fixture', { fault }) })
    return each.fixtures ? { ...each, fixtures } : each
  }

  // Fixtures come last, once every checker and mock is known.
  const cases = documents.flatMap((document) => document.cases.map((each) => resolved(each, document.checks)))
  return { cases: cases.map(withFixtures), problems: [...problems, ...mocks.problems] }
}
