import { readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { checkerFault, checkerOf } from '../../domain/judge/expectations/delivery'
import type { Case, Fixture } from '../../domain/model/case'
import type { CheckerFile, Expectation } from '../../domain/model/expectation'
import type { Wording } from '../../domain/model/phrase'
import { isBlank } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import type { NamedFiles } from './fixtures'

/** Anywhere else it could be one of the skill's own scripts, which the agent's copy needs. */
const AMONG_TESTS = /^(\.\.\/)*(tests?|evals?|graders)\//i

/** Finds the files of a skill's checkers, and keeps them from the agent. */
export class Checkers {
  /** By path from the skill's root. Those of a checker that cannot run are here too. */
  readonly paths = new Set<string>()

  constructor(private readonly named: NamedFiles) {}

  private filesAt(path: string, each: Case, isScript: boolean): { files: CheckerFile[]; fault: Wording | undefined } {
    const found = this.named.fixture({ path, files: [] }, each)
    const files = found.files.map(({ from, hash, lfHash = hash }) => ({ from, hash: lfHash }))
    const [first] = files
    if (found.fault) return { files, fault: found.fault }
    if (!files.every(({ from }) => AMONG_TESTS.test(from)))
      return { files, fault: phrase('checker.elsewhere', { path }) }
    for (const { from } of files) this.paths.add(from)
    // An empty script exits with 0.
    const hasCode = ({ from }: CheckerFile): boolean => !isBlank(readFileSync(join(this.named.folder, from), 'utf8'))
    const isFolder = (): boolean =>
      posix.basename(found.files[0]?.name ?? '') !== posix.basename(path.replaceAll('\\', '/'))
    const isUsable = !isScript || (first !== undefined && !isFolder() && hasCode(first))
    return { files, fault: isUsable ? undefined : phrase('checker.no-script', { path }) }
  }

  /** The expectation with the hashes of its checker's files, so that editing one changes the case. */
  pinned(expectation: Expectation, each: Case, report: (message: Wording) => void): Expectation {
    if (checkerFault(expectation.value)) return expectation
    const { argv, files } = checkerOf(expectation.value)
    const all = [argv[0] ?? '', ...files].map((path, index) => this.filesAt(path, each, index === 0))
    const fault = all.find((one) => one.fault)?.fault
    if (fault) report(phrase('checker.unusable', { fault }))
    return fault ? expectation : { ...expectation, checker: all.flatMap((one) => one.files) }
  }

  /** A fixture that would put any case's checker in the workspace cannot be used. */
  guarded(fixture: Fixture): Fixture {
    const shown = fixture.files.find(({ from }) => this.paths.has(from))
    return shown ? { ...fixture, files: [], fault: phrase('checker.in-fixture', { path: shown.from }) } : fixture
  }
}
