import { posix } from 'node:path'
import { dialogueOf, isUnlabelled, type Case, type CaseProblem, type CaseSource } from '../../domain/model/case'
import { LIMITS } from '../../domain/model/limits'
import { isGuard, ownMocksOf } from '../../domain/model/mocks'
import type { Wording } from '../../domain/model/phrase'
import { oneLine } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { promptId, withForeign, type CasesRead, type ReadCase } from './format'
import { GOLDEN_CASES } from './formats/checklist/read'

const placeOf = ({ source }: Case): string => `${source?.file}:${source?.line}`
const isIn = (file: string, { source, also = [] }: Case): boolean =>
  [source, ...also].some((place) => place?.file === file)

/** All that a case asks beyond its prompt. */
function demandsOf({ expectations, followUps = [], fixtures = [], workspace, ...rest }: Case): string[] {
  return [
    ...expectations
      .filter((each) => !isGuard(each))
      .map(({ kind, value, content, turn = 0 }) => `${turn} ${kind} ${content ?? value}`),
    ...dialogueOf(rest).map((part) => JSON.stringify(part)),
    ...(followUps.length > 0 ? [JSON.stringify(followUps)] : []),
    ...fixtures.flatMap(({ files }) => files.map(({ hash }) => hash)),
    ...(workspace ? [JSON.stringify(workspace.written)] : []),
  ]
}

function addsNothing(copy: Case, to: Case): boolean {
  // A saved conversation must not swallow the case that it went on from.
  if (to.id.startsWith(`${copy.id}-conversation`)) return false
  // With other answers from its mocks, one prompt is another case. An entry that only points at a case has none.
  if (ownMocksOf(copy) !== ownMocksOf(to) && (ownMocksOf(copy) || demandsOf(copy).length > 0)) return false
  const demands = demandsOf(to)
  const agrees = [to.expect, 'unspecified'].includes(copy.expect) || isUnlabelled(copy) || isUnlabelled(to)
  return agrees && demandsOf(copy).every((demand) => demands.includes(demand))
}

function joined(first: ReadCase, copy: ReadCase): ReadCase {
  const kept = withForeign(first, copy.foreign)
  const also = [...(kept.also ?? []), ...(copy.also ?? []), copy.source].filter(
    (each): each is CaseSource => each !== null,
  )
  const reason =
    copy.golden && copy.note && !kept.note?.includes(copy.note)
      ? [kept.note, copy.note].filter(Boolean).join('; ')
      : null
  const { title, expectedResult, note, timeout, rubric } = { ...copy, ...kept }
  const tags = copy.tags && [...new Set([...(kept.tags ?? []), ...copy.tags])]
  const said = Object.entries({ title, expectedResult, note: reason ?? note, timeout, rubric, tags })
  // A golden entry only points at its case. Any other copy's label counts where the case has none.
  const { isAssumed, ...own } = kept
  const isLent = isUnlabelled(kept) && !isUnlabelled(copy) && !GOLDEN_CASES.test(copy.source?.file ?? '')
  return {
    ...(isLent ? { ...own, expect: copy.expect } : kept),
    ...Object.fromEntries(said.filter(([, value]) => value)),
    also,
    golden: kept.golden || copy.golden,
  }
}

/** The single-valued fields in which a copy differs from the case that is kept. */
function overruled(kept: Case, copy: Case): string[] {
  return (['expectedResult', 'timeout', 'rubric'] as const).filter(
    (key) => kept[key] && copy[key] && JSON.stringify(kept[key]) !== JSON.stringify(copy[key]),
  )
}

/** Gives every case its own id, joins a copy in another file to its original, and drops those past a limit. */
export function mergeCases(reading: CasesRead): CasesRead {
  const problems: CaseProblem[] = [...reading.problems]
  const cases = new Map<string, ReadCase>()
  /** By prompt: the ids of the cases that have it. */
  const asking = new Map<string, string[]>()
  const copies = new Map<string, number>()
  for (const { marks, ...each } of reading.cases) {
    const { file = '', line = 1 } = each.source ?? {}
    const report = (message: Wording, isNote?: true): number =>
      problems.push({ file, line, message, ...(isNote && { isNote }) })
    if (each.prompt.length > LIMITS.promptCharacters) {
      report(phrase('case-file.prompt-too-long', { limit: LIMITS.promptCharacters }))
      continue
    }
    // A case in an earlier file may have taken the id since, and left this one with its path before it.
    const renamed = marks && asking.get(each.prompt)?.find((id) => id === marks || id.endsWith(`:${marks}`))
    const marked = marks === undefined ? undefined : cases.get(renamed || marks)
    if (marked && !isIn(file, marked)) {
      if (oneLine(marked.prompt) !== oneLine(each.prompt))
        report(phrase('case-file.golden-prompt-changed', { id: marks, place: placeOf(marked) }), true)
      cases.set(marked.id, joined(marked, each))
      continue
    }
    if (marks) report(phrase('case-file.golden-id-unknown', { id: marks }))
    const ids = asking.get(each.prompt) ?? []
    const twins = ids.slice(0, LIMITS.itemsOfOneCase).flatMap((id) => cases.get(id) ?? [])
    const elsewhere = twins.filter((twin) => !isIn(file, twin))
    // Only a clash needs to know, and it takes a hash.
    const isNamed = (twins.length > 0 || cases.has(each.id)) && each.id !== promptId(each.prompt)
    const isExport = (twin: Case): boolean =>
      isNamed || /prompt\.md$/.test(file)
        ? twin.id === each.id && (twin.expect === each.expect || isUnlabelled(each))
        : false
    const original = elsewhere.find(isExport) ?? elsewhere.find((twin) => addsNothing(each, twin))
    if (original) {
      if (!addsNothing(each, original))
        report(phrase('case-file.copy-expectations', { place: placeOf(original) }), true)
      const rival = elsewhere.find(
        (twin) => twin !== original && twin.source?.file === original.source?.file && addsNothing(each, twin),
      )
      if (rival && GOLDEN_CASES.test(file))
        report(phrase('case-file.golden-ambiguous', { first: placeOf(original), second: placeOf(rival) }))
      for (const field of overruled(original, each))
        report(phrase('case-file.copy-differs', { place: placeOf(original), field }), true)
      cases.set(original.id, joined(original, each))
      continue
    }
    if (cases.size === LIMITS.cases) {
      report(phrase('case-file.too-many-cases', { limit: LIMITS.cases }))
      break
    }
    const opposite = twins.find(
      (twin) =>
        twin.expect !== each.expect &&
        ![twin.expect, each.expect].includes('unspecified') &&
        JSON.stringify([twin.fixtures, twin.workspace, twin.followUps]) ===
          JSON.stringify([each.fixtures, each.workspace, each.followUps]),
    )
    if (opposite) report(phrase('case-file.opposite-case', { place: placeOf(opposite) }))

    // Many files number their cases from 1.
    const isTaken = isNamed && (cases.get(each.id)?.source?.file ?? file) !== file
    const wanted = isTaken
      ? `${file
          .replace(/\/(prompt\.md|case\.yaml)$/, '')
          .replace(/^(\.\.\/)+/, '')
          .replace(posix.extname(file), '')}:${each.id}`
      : each.id
    const namesake = cases.get(wanted)
    if (namesake && isNamed) report(phrase('case-file.repeated-id', { id: each.id, place: placeOf(namesake) }))
    let id = wanted
    while (cases.has(id)) id = `${wanted}-${copies.set(wanted, (copies.get(wanted) ?? 1) + 1).get(wanted)}`
    cases.set(id, { ...each, id })
    ids.push(id)
    asking.set(each.prompt, ids)
  }
  return { cases: [...cases.values()], problems }
}
