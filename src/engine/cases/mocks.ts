import { readdirSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { mocksNamedBy, namesMock } from '../../domain/judge/expectations/mock-calls'
import type { Case, CaseProblem, Fixture } from '../../domain/model/case'
import type { Expectation } from '../../domain/model/expectation'
import { GUARD_CHECK, mockedCommands, SUITE_MOCKS, type CaseMocks, type MockPart } from '../../domain/model/mocks'
import type { Wording } from '../../domain/model/phrase'
import { asksNothing } from '../../domain/results/cell'
import { phrase, sentences } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import { readText } from '../files/text'
import { isMockFile, mocksIn } from '../mocks/mock-set'
import { isWindows } from '../process/windows'
import { repositoryOf } from '../skills/files'
import { NamedFiles } from './fixtures'
import { CASE_FOLDER } from './file-names'
import { Broken } from './formats/plugin-eval/part'
import { EVAL_FOLDER } from './shared-places'

interface Loaded extends CaseMocks {
  /** Each `expect` of a mock, as the expectation that it is. */
  readonly guards: readonly Expectation[]
}

/** From the suite's to the case's own, as `claude plugin eval` lays them over each other. */
function foldersAbove(file: string): string[] {
  const parts = posix.dirname(file).split('/')
  const top = parts.findLastIndex((name) => EVAL_FOLDER.test(name))
  const from = top >= 0 ? top : CASE_FOLDER.test(file) ? Math.max(0, parts.length - 2) : parts.length
  return parts.slice(from).map((_, index) => posix.join(...parts.slice(0, from + index + 1), 'mocks'))
}

/** A folder of that name may hold other data, which must not change the cases. */
function holdsMocks(path: string): boolean {
  const namesIn = (folder: string): string[] =>
    statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : []
  return namesIn(path).some((server) =>
    namesIn(join(path, server)).some((file) => isMockFile({ name: `${server}/${file}` })),
  )
}

/** Finds each case's mocks, and what is wrong with them. */
export class MockFolders {
  /** Of their files, from the skill's root. The agent's copy has none of them. */
  readonly paths = new Set<string>()
  readonly problems: CaseProblem[] = []
  private readonly said = new Set<string>()
  private readonly loaded = new Map<string, Loaded | null>()

  constructor(private readonly named: NamedFiles) {}

  /** Many cases share a mock, and its problem is told once. Returns it with its place. */
  private report(file: string, line: number, message: Wording, isNote?: true): Wording {
    const id = JSON.stringify([file, line, message])
    if (!this.said.has(id)) this.problems.push({ file, line, message, ...(isNote && { isNote }) })
    this.said.add(id)
    return phrase('mock.at', { file, line, fault: message })
  }

  private filesIn(path: string, each: Case, isWritten: boolean): MockPart[] {
    const { files, fault } = this.named.fixture({ path, isProject: true, files: [] }, each)
    const shown = files.filter(({ name }) => !/(^|\/)\./.test(name))
    const { file = path, line = 1 } = (isWritten && each.source) || {}
    if (fault) throw new Broken(file, line, fault)
    if (isWritten && shown.length === 0) throw new Broken(file, line, phrase('mock.empty-folder', { path }))
    for (const { from } of shown) this.paths.add(from)
    return shown
  }

  private load(each: Case): Loaded | null {
    const { folder } = this.named
    const path = each.mocks?.path
    let files: MockPart[] = []
    try {
      const above = [...new Set([SUITE_MOCKS, ...foldersAbove(each.source?.file ?? '')])]
      const layers = above.flatMap((one) => (holdsMocks(join(folder, one)) ? this.filesIn(one, each, false) : []))
      const all = [...layers, ...(path ? this.filesIn(path, each, true) : [])]
      files = [...new Map(all.map((file) => [file.name, file])).values()].sort((a, b) => (a.name < b.name ? -1 : 1))
      const mocks = mocksIn(files, ({ from }) => readText(join(folder, from)))
      if (mocks.length === 0 && !path) return null
      const { file = '', line = 1 } = each.source ?? {}
      if (mocks.length === 0) throw new Broken(file, line, phrase('mock.empty-folder', { path }))
      for (const { from, isPlayed } of mocks) if (isPlayed) this.report(from, 1, phrase('mock.played'), true)
      const guards = mocks
        .filter(({ expect }) => Object.keys(expect).length > 0)
        .map(({ name, expect }): Expectation => {
          return {
            kind: 'mock_not_called',
            value: `tool: ${name}\nunless: ${JSON.stringify(expect)}`,
            check: GUARD_CHECK,
          }
        })
      const names = mocks.map(({ name }) => name)
      // There a script that starts `gh.exe` would pass over a mock, and reach the real program.
      const [command] = isWindows() ? mockedCommands({ mocks: { names } }) : []
      const from = mocks.find(({ name }) => name === command)?.from
      return { files, names, guards, ...(from && { fault: this.report(from, 1, phrase('mock.not-on-windows')) }) }
    } catch (error) {
      const { message, remedy } = problemOf(error)
      const broken = error instanceof Broken ? error : new Broken(path ?? SUITE_MOCKS, 1, sentences(message, remedy))
      const fault = this.report(broken.path, broken.line, phrase('mock.broken', { fault: broken.fault }))
      return { files, names: [], guards: [], fault }
    }
  }

  /** A fixture that would put a mock's answers in the workspace cannot be used. */
  guarded(fixture: Fixture): Fixture {
    const shown = fixture.files.find(({ from }) => this.paths.has(from))
    return shown ? { ...fixture, files: [], fault: phrase('mock.in-fixture', { path: shown.from }) } : fixture
  }

  withMocks<Read extends Case>(each: Read): Read {
    const { file = '', line = 1 } = each.source ?? {}
    const id = JSON.stringify([posix.dirname(file), CASE_FOLDER.test(file), each.mocks?.path])
    if (!this.loaded.has(id)) this.loaded.set(id, this.load(each))
    const loaded = this.loaded.get(id)
    const { guards, ...mocks }: Loaded = loaded ?? { files: [], names: [], guards: [] }
    // No call can be seen of what has no mock, so an expectation that forbids one would always pass.
    const stray = each.expectations
      .flatMap(mocksNamedBy)
      .find((tool) => tool && !mocks.names.some((name) => namesMock(tool, name)))
    if (!loaded && !stray) return each
    const fault = mocks.fault ?? (stray && this.report(file, line, phrase('mock.not-mocked', { tool: stray })))
    // A boundary case that asks nothing has no verdict, and must not get a pass from these.
    const expectations = [...each.expectations, ...(asksNothing(each) ? [] : guards)]
    return { ...each, expectations, mocks: { ...each.mocks, ...mocks, ...(fault && { fault }) } }
  }
}

/** For a prompt that is tried in a walkthrough, which must not reach the real services either. */
export function suiteMocksFor(each: Case, folder: string): Case {
  return new MockFolders(new NamedFiles(folder, repositoryOf(folder))).withMocks(each)
}
