// What format 2 adds to a case, a revision, a review, a plan and a waiver of format 1. The database and the records share these.
import { COVERS, type Waiver } from '../../../domain/gate/sign-off'
import type { Case } from '../../../domain/model/case'
import { keyOf } from '../../../domain/model/key'
import { identityOf } from '../../../domain/model/phrase'
import type { Pin, Plan } from '../../../domain/model/plan'
import type { Review, Verdict } from '../../../domain/model/review'
import type { Revision } from '../../../domain/model/skill'
import { assumedExpect } from '../../../domain/model/stated'
import { CASE_FOLDER, GOLDEN_FILE } from '../../cases/file-names'
import { lfHashOf } from '../../files/hash'
import { asText } from '../../files/text'
import { pathFrom } from '../../paths'
import { SKILL_FILE } from '../../skills/discovery'
import { parseSkillText } from '../../skills/front-matter'
import { listedAnywhere, partsOf, type SnapshotFile } from '../../skills/revision'
import { releasedFaultCovers } from './released-faults'

export const testerIdOf = (name: string): string => `name:${name}`

/** Format 1 identified a tester by name. It did not store whether a verdict was chosen, so that is inferred. */
export function upgradedReviews<
  Old extends Pick<Review, 'tester' | 'verdict' | 'suggested' | 'score'> & Partial<Review>,
>(reviews: readonly Old[]): (Old & Pick<Review, 'testerId' | 'isChosen'>)[] {
  const chosen = new Map<string, Verdict | null>()
  return reviews.map((review) => {
    const { tester, verdict, suggested, score } = review
    const before = chosen.get(tester)
    const isChosen =
      verdict !== (suggested ?? (score === null ? 'blocked' : 'pass')) ||
      before === verdict ||
      (before === 'fail' && verdict === 'blocked')
    chosen.set(tester, isChosen ? verdict : null)
    return { ...review, testerId: review.testerId ?? testerIdOf(tester), isChosen: review.isChosen ?? isChosen }
  })
}

/**
 * Format 1 took a case with no label for a boundary, and only a checklist could mark one. Such a case is read as its
 * file is today, so its attempts still belong to it, and its misses count.
 */
function labelled(old: Case): Case {
  if (old.expect !== 'unspecified' || !old.source) return old
  const places = [old.source, ...(old.also ?? []).filter(({ file }) => !GOLDEN_FILE.test(file))]
  const isMarked = places.some(({ file }) => /\.(md|markdown)$/i.test(file) && !CASE_FOLDER.test(file))
  return isMarked ? old : { ...old, expect: assumedExpect(old, null) }
}

/** A stored file, by its hash. */
export type ContentOf = (hash: string) => Buffer | undefined

/** Format 1 treated a fixture with other line endings as a different file. */
export function upgradedCase(old: Case, contentOf: ContentOf): Case {
  const fixtures = old.fixtures?.map((fixture) => ({
    ...fixture,
    files: fixture.files.map((file) => {
      const lfHash = lfHashOf(contentOf(file.hash))
      return lfHash ? { ...file, lfHash } : file
    }),
  }))
  return labelled(fixtures ? { ...old, fixtures } : old)
}

/** Folder by folder, as a skill's files are listed. */
const inListedOrder = ({ path: a }: { path: string }, { path: b }: { path: string }): number =>
  a.replaceAll('/', '\0') < b.replaceAll('/', '\0') ? -1 : 1

/**
 * Format 1 hashed the execute bit and the line ends too. Each part is hashed again, where the stored files give the
 * stored hash: a masked file does not. The id stays, since runs and sign-offs go by it.
 */
export function upgradedRevision(
  old: Revision,
  stored: readonly Omit<SnapshotFile, 'content'>[],
  contentOf: ContentOf,
): Revision {
  const files = stored
    .toSorted(inListedOrder)
    .map((file) => ({ ...file, content: contentOf(file.hash) ?? Buffer.of() }))
  const main = asText(files.find(({ path }) => path === SKILL_FILE)?.content) ?? ''
  const text = parseSkillText(main.replace(/\r\n?/g, '\n'))
  const then = partsOf(
    text,
    files.map(({ path, executable, hash }) => [path, executable, hash]),
  )
  const now = partsOf(text, files.map(listedAnywhere))
  const renewed = (part: 'triggering' | 'files'): string => (then[part] === old[part] ? now[part] : old[part])
  return { ...old, triggering: renewed('triggering'), files: renewed('files') }
}

/** With no folder, the paths are another machine's. The content of an MCP file was never kept, so its hash is empty. */
export function pinsOfFormat1(
  { setup, neighbours }: Omit<Plan, 'pins'>,
  folder: string | null,
  triggeringOf: (revisionId: string) => string | undefined,
): Pin[] {
  return [
    ...neighbours.map(({ name, revisionId }, index): Pin => {
      const path = setup.neighbours[index]
      return {
        kind: 'neighbour',
        name,
        hash: triggeringOf(revisionId) ?? '',
        from: folder && path ? pathFrom(folder, path) : null,
      }
    }),
    ...(setup.rule ? [{ kind: 'rule', name: '', hash: keyOf(setup.rule), from: null } as const] : []),
    ...(setup.mcpFile
      ? [{ kind: 'mcp', name: '', hash: '', from: folder && pathFrom(folder, setup.mcpFile) } as const]
      : []),
  ]
}

const UUID = '[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}'
const MOST_WORDS_OF_AN_ID = 6

const gaps = (caseIds: readonly string[], ...places: string[]): string[] =>
  caseIds.flatMap((id) => places.map((place) => COVERS.gap(id, place)))
const afterRunIds = (text: string): string[] => ` ${text}`.split(new RegExp(` ${UUID}`)).slice(1)

/** Ids were joined by spaces, and an author's id may contain spaces too. */
function idsIn(text: string): string[] {
  const words = text.split(' ')
  const lengths = Array.from({ length: MOST_WORDS_OF_AN_ID }, (_, index) => index + 1)
  return [...new Set(words.flatMap((_, at) => lengths.map((length) => words.slice(at, at + length).join(' '))))]
}

const AGENTS: Record<string, string> = {
  'Claude Code': 'claude',
  Codex: 'codex',
  'Gemini CLI': 'gemini',
  OpenCode: 'opencode',
}
const AGENT = Object.keys(AGENTS).join('|')

// Not translated: these patterns match the English ids that format 1 stored.
/** Each shape of id that format 1 gave a blocker, and what a waiver of that covered. */
const WAIVED: readonly (readonly [
  pattern: string,
  (parts: string[], waiver: Record<'id' | 'message', string>) => string[],
])[] = [
  [
    `${UUID} (.*) (claude|codex|gemini|opencode|custom|manual)((?: ${UUID})+)(.*)`,
    ([caseId = '', , ids = ''], { message }) => [
      ...ids.trim().split(' ').map(COVERS.attempt),
      ...(/ could not judge “|” failed, and was not reviewed, /.test(message) ? gaps([caseId], 'unjudged') : []),
    ],
  ],
  ['stale reviews \\w+ (.*)', ([ids = '']) => gaps(afterRunIds(ids), 'review', 'unjudged')],
  ['(?:stale sampling|unmeasured) (\\w+) (.*)', ([agent = '', ids = '']) => gaps(afterRunIds(ids), agent, 'any')],
  ['never reviewed (.*)', ([ids = '']) => gaps(idsIn(ids), 'review', 'unjudged')],
  [`never sampled on (${AGENT}) (.*)`, ([name = '', ids = '']) => gaps(idsIn(ids), AGENTS[name] ?? '')],
  ['never sampled (.*)', ([ids = '']) => gaps(idsIn(ids), 'any')],
  ['\\d+ script tests? failed.*', (_, { id, message }) => [COVERS.other('tests', id.slice(message.length))]],
  ['The script tests have never run.*', () => [COVERS.other('scripts-never-run')]],
  ['The script tests have no result.*', () => [COVERS.other('scripts-no-result')]],
  ['The skill has no cases\\.', () => [COVERS.other('no-cases')]],
  ['No case has anything.*', () => [COVERS.other('nothing-to-judge')]],
  ['The checks give (\\d+) .*', ([count]) => [COVERS.other('warnings', Number(count))]],
  ['The mean score is ([\\d.]+) over (\\d+) .*', (parts) => [COVERS.other('score', ...parts.map(Number))]],
  [
    `The (false-)?trigger rate(?: on (${AGENT}))? (?:has no current.*|is \\d+% \\((\\d+) of (\\d+)\\).*)`,
    ([isFalse, name = '', count = '0', of = '0']) => [
      COVERS.other(isFalse ? 'falseTriggerRate' : 'triggerRate', AGENTS[name] ?? '', Number(count), Number(of)),
    ],
  ],
  ['(.+?):(\\d+): (.*)', ([file = '', line, message = '']) => releasedFaultCovers(file, Number(line), message)],
]

export function upgradedWaiver(waiver: Omit<Waiver, 'covers'> & Partial<Waiver>): Waiver {
  if (waiver.covers) return { ...waiver, covers: waiver.covers }
  for (const [pattern, coversOf] of WAIVED) {
    const match = new RegExp(`^${pattern}$`, 's').exec(waiver.id)
    if (match)
      return { ...waiver, covers: coversOf(match.slice(1), { id: waiver.id, message: identityOf(waiver.message) }) }
  }
  return { ...waiver, covers: [COVERS.other('unreadable')] }
}
