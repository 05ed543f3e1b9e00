// The Markdown of the step summary and of the comment. Every text goes through `asText`.
import type { Release } from '../../domain/gate/release'
import { distinctColumns, hasSeveralModels } from '../../domain/model/column'
import type { Wording } from '../../domain/model/phrase'
import type { Problem } from '../../domain/model/problem'
import { revisionLabel } from '../../domain/model/skill'
import { clip, oneLine } from '../../domain/model/words'
import { isCounted } from '../../domain/results/gaps'
import { shownTargets } from '../../domain/results/selections'
import { inline, table } from '../../engine/records/markdown-text'
import { blockerText } from '../../messages/blocker'
import { targetLabel } from '../../messages/cell'
import { clearedText } from '../../messages/gate'
import { readinessLabel } from '../../messages/library'
import { sentences } from '../../messages/phrase'
import { say, words } from '../../messages/say'
import type { Gated } from '../library/gate'
import { EXIT } from '../output'

export interface Report {
  readonly skills: readonly Gated[]
  readonly isChangedOnly: boolean
  /** What kept the Action from its work. */
  readonly error?: Problem | undefined
  readonly notices: readonly string[]
  readonly commit: string
  readonly mask: (text: string) => string
}

/** GitHub refuses a comment of more than 65,536 characters. These are bytes, so the limit holds however it counts. */
const MOST_BYTES = { table: 20_000, details: 36_000 }
const SHOWN_LINES = 10
const LONGEST = { name: 80, line: 600 }
/** After Markdown, GitHub still makes mentions, references, links and emoji of plain text. A word joiner stops each. */
const LINKED = /@|#(?=\d)|\bGH-(?=\d)|\bwww(?=\.)|:(?=\/\/|[\w+-]+:)/gi
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g

type AsText = (text: Wording, longest?: number) => string

/** As many as fit, in order. */
function fitting<Part>(parts: readonly Part[], bytes: number): Part[] {
  let room = bytes
  return parts.filter((part) => (room -= Buffer.byteLength(String(part)) + 16) >= 0)
}

function rowOf({ name, exitCode, release }: Gated, asText: AsText): string[] {
  const cases = release?.cases ?? []
  const mark = exitCode === EXIT.passed ? '✅' : exitCode === EXIT.notMeasured ? '⚠️' : '❌'
  return [
    `${mark} ${asText(name, LONGEST.name)}`,
    release?.revision ? asText(revisionLabel(release.revision), LONGEST.name) : '',
    `${cases.filter(({ state }) => state === 'pass').length}/${cases.length}`,
    asText(readinessLabel(release)),
  ]
}

/** For an agent with several models, whose differences the count of passing cases hides. */
function targetLines(release: Release | undefined, asText: AsText): string[] {
  const targets = release ? shownTargets(release).filter(isCounted) : []
  if (!release || !hasSeveralModels(distinctColumns(targets))) return []
  const passed = release.cases.flatMap(({ cells }) => cells.filter(({ state }) => state === 'pass'))
  const lines = targets.map((each) => {
    const count = passed.filter(({ target }) => target === each.key).length
    return `  - ${asText(targetLabel(each))} · ${count}/${release.cases.length}`
  })
  return [`- **${say('action.passing')}**`, ...lines]
}

function detailsOf({ name, release, error }: Gated, asText: AsText): string[] {
  const item = (label: string, text: Wording): string => `- **${label}** · ${asText(text)}`
  const { blockers = [], waived = [], signOff } = release?.gate ?? {}
  const lines = [
    ...(error && !release ? [item(say('library.state.error'), sentences(error.message, error.remedy))] : []),
    ...blockers.map((each) => {
      const { message, remedy } = blockerText(each)
      return item(say(`action.kind.${each.kind}`), sentences(message, remedy))
    }),
    ...waived.map((each) =>
      item(say('action.waived'), say('action.waived-for', { message: blockerText(each).message, reason: each.reason })),
    ),
    // A change can drop a failing case or its configuration, and whoever merges it should know.
    ...(release?.cleared ?? [])
      .filter(({ by }) => by === 'removal' || by === 'scope')
      .map((each) => item(say('action.cleared'), clearedText(each))),
  ]
  const count = lines.length - SHOWN_LINES
  const signed = signOff && say('action.signed-by', { tester: signOff.tester, date: signOff.createdAt.slice(0, 10) })
  const shown = [
    ...lines.slice(0, SHOWN_LINES),
    ...(count > 0 ? [`- ${say('action.more-lines', { count })}`] : []),
    ...(signed ? [item(say('action.signed'), signed)] : []),
    ...targetLines(release, asText),
  ]
  return shown.length > 0 ? [`### ${asText(name, LONGEST.name)}\n\n${shown.join('\n')}`] : []
}

function titleOf({ skills, error, isChangedOnly }: Report): string {
  const blocked = skills.filter(({ exitCode }) => exitCode !== EXIT.passed).length
  const state = error ? 'error' : skills.length === 0 ? 'unchanged' : blocked > 0 ? 'blocked' : 'ready'
  return say(`action.title.${state}`, { blocked, count: skills.length, isChangedOnly })
}

const WORST_FIRST: readonly number[] = [EXIT.badInput, EXIT.failed, EXIT.notMeasured, EXIT.passed]

export function reportText(report: Report): string {
  const { error, notices, commit, mask } = report
  const asText: AsText = (text, longest = LONGEST.line) =>
    inline(clip(oneLine(mask(words(text)).replace(REORDERING, '')), longest).replace(LINKED, '$&\u2060'))
  const skills = report.skills.toSorted((a, b) => WORST_FIRST.indexOf(a.exitCode) - WORST_FIRST.indexOf(b.exitCode))
  const rows = fitting(
    skills.map((each) => rowOf(each, asText)),
    MOST_BYTES.table,
  )
  const all = skills.flatMap((each) => detailsOf(each, asText))
  const details = fitting(all, MOST_BYTES.details)
  const header = [say('library.column.skill'), say('record.version'), say('action.passing'), say('library.column.gate')]
  const lacksReviews = skills.some(({ release }) =>
    release?.gate.blockers.some(({ cause }) => cause.code === 'gap' && cause.gap.need === 'review'),
  )
  const parts = [
    `## ${titleOf(report)}`,
    error && `> ❌ ${asText(sentences(error.message, error.remedy))}`,
    rows.length > 0 && table(header, rows),
    ...details,
    (rows.length < skills.length || details.length < all.length) && say('action.cut'),
    lacksReviews && say('action.how-reviews-arrive'),
    ...notices.map((notice) => `> ℹ️ ${asText(notice)}`),
    /^[\da-f]+$/.test(commit) && `<sub>${say('action.commit', { commit: commit.slice(0, 7) })}</sub>`,
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}
