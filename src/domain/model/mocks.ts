import type { Expectation } from './expectation'
import type { Wording } from './phrase'

/** The folder, among those of servers, that has a file for each command. */
export const COMMANDS_FOLDER = '_commands'

/** For all of a skill's cases. A `mocks` folder elsewhere is usually its unit tests'. */
export const SUITE_MOCKS = 'evals/mocks'

export interface MockPart {
  /** Its path inside its folder of mocks. */
  readonly name: string
  /** Its path from the skill's root. */
  readonly from: string
  readonly hash: string
  readonly lfHash?: string | undefined
}

/** What answers in place of a case's MCP servers and commands. */
export interface CaseMocks {
  /** The case's own folder, as written. It goes over the suite's, file by file. */
  readonly path?: string | undefined
  readonly files: readonly MockPart[]
  /** What can be called: `<server>/<tool>`, or a command's name. */
  readonly names: readonly string[]
  /** Why they cannot be used. The case is then not sent. */
  readonly fault?: Wording | undefined
}

/** `missing`: no fixture matches. `bypassed`: the command did not reach its mock. */
export const MOCK_ANSWERS = ['ok', 'error', 'missing', 'bypassed'] as const

/** One call, as its mock received it. */
export interface MockCall {
  readonly name: string
  /** A tool's arguments as JSON, or a command's as a line. */
  readonly input: string
  readonly answer: (typeof MOCK_ANSWERS)[number]
  /** `<file>:<line>` of the fixture that answered, or else of the nearest one. */
  readonly fixture?: string | undefined
  /** What the nearest fixture takes. */
  readonly takes?: string | undefined
  /** The indexes of the case's expectations whose conditions on arguments select this call. Patterns run only in the engine. */
  readonly selectedBy: readonly number[]
}

/** What a run's cases mock, as it is known before the first attempt. */
export interface RunMocks {
  /** The servers that every case has a mock of, and that any has. */
  readonly inAll: readonly string[]
  readonly inSome: readonly string[]
  readonly hasCommands: boolean
}

type Mocked = { readonly mocks?: Pick<CaseMocks, 'names'> | undefined }

export function mockedServers({ mocks }: Mocked): string[] {
  return [...new Set(mocks?.names.flatMap((name) => /^(.+)\//.exec(name)?.[1] ?? []))]
}

export function mockedCommands({ mocks }: Mocked): string[] {
  return mocks?.names.filter((name) => !name.includes('/')) ?? []
}

export function mockedIn(cases: readonly Mocked[]): RunMocks | undefined {
  if (!cases.some(({ mocks }) => mocks?.names.length)) return undefined
  const servers = cases.map(mockedServers)
  const inSome = [...new Set(servers.flat())]
  const inAll = inSome.filter((name) => servers.every((own) => own.includes(name)))
  return { inAll, inSome, hasCommands: cases.some((each) => mockedCommands(each).length > 0) }
}

/** What tells a case's mocks from those that all have. Empty if nothing does. */
export function ownMocksOf({ mocks }: { readonly mocks?: CaseMocks | undefined }): string {
  const own = mocks?.files.filter(({ name, from }) => !from.endsWith(`${SUITE_MOCKS}/${name}`)) ?? []
  return own.map(({ name, hash }) => `${name} ${hash}`).join()
}

export const isUnanswered = ({ answer }: MockCall): boolean => answer === 'missing' || answer === 'bypassed'

/** The named check that a mock's `expect` counts as. */
export const GUARD_CHECK = 'mocks/'

export const isGuard = ({ check }: Expectation): boolean => check === GUARD_CHECK
