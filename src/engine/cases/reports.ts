import type { CaseProblem } from '../../domain/model/case'
import type { Wording } from '../../domain/model/phrase'
import { closest } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { typeOf } from './assertions'
import { OWN_KEYS } from './keys'
import type { Child } from './tree'

const MOST_LISTED = 20

const listed = (names: Iterable<string>): string[] => [...names].slice(0, MOST_LISTED).map((name) => `\`${name}\``)

/** Collects one file's problems, and notes on what Skillwalk does not use in it. */
export class Reports {
  private readonly problems: CaseProblem[] = []
  private readonly unjudged = new Map<string, number>()
  private readonly unprepared = new Map<string, number>()
  private readonly unused = new Map<string, { line: number; count: number }>()
  private hasAssumedNegative = false

  /** In Skillwalk's own format an unknown key is a mistake. In another tool's format it only gets a note. */
  constructor(
    private readonly file: string,
    readonly isOwnFormat: boolean,
  ) {}

  fault(line: number, message: Wording): undefined {
    this.problems.push({ file: this.file, line, message })
  }

  note(line: number, message: Wording): undefined {
    this.problems.push({ file: this.file, line, message, isNote: true })
  }

  /** An assertion that another tool's program judges, and no expectation here can. */
  leftToTester({ node, line }: Child): void {
    this.unjudged.set(typeOf(node), this.unjudged.get(typeOf(node)) ?? line)
  }

  /** Keys that ask for a workspace or tools that Skillwalk does not prepare. */
  notPrepared(keys: readonly string[], line: number): void {
    for (const key of keys) this.unprepared.set(key, this.unprepared.get(key) ?? line)
  }

  /** Noted once for each file. */
  assumedNegative(line: number): void {
    if (!this.hasAssumedNegative) this.note(line, phrase('case-file.assumed-negative'))
    this.hasAssumedNegative = true
  }

  notUsed({ key, line }: Pick<Child, 'key' | 'line'>): void {
    const earlier = this.unused.get(key)
    this.unused.set(key, { line: earlier?.line ?? line, count: (earlier?.count ?? 0) + 1 })
  }

  unknown(child: Pick<Child, 'key' | 'line'>, known = OWN_KEYS): void {
    const { key, line } = child
    const isLostExpectation = key === '<<' || (/trig|触发/i.test(key) && !/keywords?$|关键词$/i.test(key))
    if (!this.isOwnFormat && !isLostExpectation) return this.notUsed(child)
    const meant = closest(key, known)
    this.fault(
      line,
      meant ? phrase('case-file.misspelt-key', { key, meant }) : phrase('case-file.unknown-key', { key, known }),
    )
  }

  all(): CaseProblem[] {
    const unused = [...this.unused].filter(([key]) => !this.unprepared.has(key))
    const keys = unused
      .slice(0, MOST_LISTED)
      .map(([key, { count }]) => phrase('case-file.key-in-cases', { key, count }))
    const [[firstUnjudged], [firstUnprepared]] = [this.unjudged.values(), this.unprepared.values()]
    const note = (line: number | undefined, message: Wording): CaseProblem[] =>
      line ? [{ file: this.file, line, message, isNote: true }] : []
    return [
      ...this.problems,
      ...note(firstUnjudged, phrase('case-file.unjudged-assertions', { types: listed(this.unjudged.keys()) })),
      ...note(firstUnprepared, phrase('case-file.unprepared', { keys: listed(this.unprepared.keys()) })),
      ...note(unused[0]?.[1].line, phrase('case-file.unused-keys', { keys })),
    ]
  }
}
