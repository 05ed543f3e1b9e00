import { KINDS } from '../../domain/judge/expectations'
import { phrase } from '../../messages/phrase'
import { causeOf } from '../../messages/problem'
import { unknown } from '../attempts/tested'
import type { Observation } from '../../domain/model/evidence'
import type { ExpectationKind, Tested } from '../../domain/model/expectation'
import { clip } from '../../domain/model/words'
import { commandPasses, type Trying } from './command'
import { fileContains, fileEmpty, fileExists, fileMatchesSchema } from './files'
import { fileNotExists, fileUnchanged } from './untouched'

type Test = (value: string, trying: Trying, keep: (screenshot: Buffer) => void) => Tested | Promise<Tested>

/** In the order in which they run: a command may change the files, and may build what the page needs. */
const TESTS: Partial<Record<ExpectationKind, Test>> = {
  file_exists: fileExists,
  file_not_exists: fileNotExists,
  file_unchanged: fileUnchanged,
  file_empty: fileEmpty,
  file_contains: fileContains,
  file_schema: fileMatchesSchema,
  checker_passes: async (value, trying) => (await import('./checker')).checkerPasses(value, trying),
  command_passes: commandPasses,
  // Loaded late: few cases need it, and it would slow every start.
  page_works: async (...args) => (await import('./page')).pageWorks(...args),
}

/** Tests a case's expectations on its deliverables, and gives each result as it comes. */
export async function* testDeliverables(
  trying: Trying,
  keep: (screenshot: Buffer) => void,
): AsyncGenerator<Observation> {
  for (const [kind, test] of Object.entries(TESTS)) {
    for (const { value, content = value } of trying.expectations.filter(
      (each) => each.kind === kind && !KINDS[each.kind].fault?.(each.value),
    )) {
      let reading: Tested
      try {
        reading = await test(content, trying, keep)
      } catch (error) {
        const cause = causeOf(error)
        reading = unknown(
          phrase('attempt.test-failed', { cause: typeof cause === 'string' ? clip(cause, 200) : cause }),
        )
      }
      if (trying.signal.aborted) return
      yield { type: 'tested', kind, value, ...reading }
    }
  }
}
