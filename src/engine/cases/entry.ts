import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { NO_FIELDS } from '../../domain/judge/case-fields'
import { KINDS } from '../../domain/judge/expectations'
import { stepsOf } from '../../domain/judge/expectations/steps'
import type { Expect } from '../../domain/model/case'
import { EXPECTATION_KINDS, type Expectation, type ExpectationKind } from '../../domain/model/expectation'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import { withRemarkApart } from '../../domain/model/remark'
import type { Rubric } from '../../domain/model/rubric'
import { assumedExpect, isLabelWord, isNegativeWord } from '../../domain/model/stated'
import { closest } from '../../domain/model/words'
import type { Workspace } from '../../domain/model/workspace'
import { detailPhrase } from '../../messages/expectation'
import { phrase } from '../../messages/phrase'
import type { Clause, Written } from './assertions'
import { withDemands } from './demands'
import { dialogueIn } from './dialogue'
import { caseOf, isNameOf, withForeign, type CaseFile, type ReadCase } from './format'
import { Keyed } from './keyed'
import { booleanOf } from './keys'
import { Reports } from './reports'
import { childrenOf, nodeAt, textAt, toJson, type Child, type Node } from './tree'
import { preparingKeys, withUnprepared } from './unprepared'
import { workspaceIn } from './workspace'
import { RUBRIC_SHAPE, WrittenRubric } from './written-rubric'

export interface Surroundings {
  readonly file: CaseFile
  readonly reports: Reports
  /** What the file calls the skill, which may be an old name. */
  readonly declaredName?: string
  /** What the list or heading that holds the case says. */
  readonly expect?: Expect | null
  readonly golden?: boolean
  /** Maps whose label and expectations also apply to the case: its file's defaults, and its groups. */
  readonly inherited?: readonly Node[]
  /** Its key, in a map of cases. */
  readonly id?: string | undefined
  /** An item that is only text is a prompt, though no list labels it. */
  readonly takesText?: boolean
}

/** `key: text` for each value under each key. A map under a key is a schema. */
function linesIn(map: Node): string[] {
  return childrenOf(map).flatMap(({ key, node }) =>
    (node.kind === 'list' ? node.children.map((item) => item.node) : [node]).map(
      (value) => `${key}: ${value.kind === 'leaf' ? (value.text?.trim() ?? '') : toJson(value)}`,
    ),
  )
}

/** Each of their values has several lines. */
const WITH_SETTINGS: readonly ExpectationKind[] = [
  'command_passes',
  'checker_passes',
  'reply_count',
  'tool_count',
  'mock_called',
  'mock_not_called',
]

/** An expectation on files, or a count, may be written with keys, and is kept as the lines of text that say the same. */
function deliveryValues(kind: ExpectationKind, found: Child, keyed: Keyed): string[] {
  const items = found.node.kind === 'list' ? found.node.children : [found]
  const values = items.map(({ node, line }) =>
    node.kind === 'map' ? linesIn(node) : [keyed.textOf({ ...found, node, line }) ?? []].flat(),
  )
  if (kind === 'page_works') return [values.flat().join('\n')].filter(Boolean)
  return WITH_SETTINGS.includes(kind) ? values.map((lines) => lines.join('\n')).filter(Boolean) : values.flat()
}

function rubricIn(keyed: Keyed, reports: Reports): Rubric {
  const { node, line = 1 } = keyed.best('rubric') ?? {}
  if (!node) return []
  const rubric = WrittenRubric.safeParse(parseJson(node.kind === 'leaf' ? (node.text ?? '') : toJson(node))).data
  return rubric ?? reports.fault(line, phrase('case-file.bad-rubric', { shape: RUBRIC_SHAPE })) ?? []
}

function valuesOfKind(kind: ExpectationKind, keyed: Keyed): string[] {
  if (kind === 'json') return keyed.answers(kind).includes(true) ? ['true'] : []
  return keyed.all(kind).flatMap((found) => {
    if (KINDS[kind].about === 'files' || WITH_SETTINGS.includes(kind)) return deliveryValues(kind, found, keyed)
    if (kind === 'schema' && found.node.kind === 'map') return toJson(found.node)
    if (KINDS[kind].isSingle) return keyed.textOf(found) ?? []
    const items = keyed.itemsOf(found)
    if (!kind.endsWith('_order')) return items
    const orders = items.every((item) => stepsOf(item).length > 1) ? items : [items.join('>')]
    return orders.map((order) => stepsOf(order).join(' > '))
  })
}

/** One that is not valid is reported and kept, so that its case cannot pass without it. */
export function expectationsIn(keyed: Keyed, reports: Reports): Expectation[] {
  const kinds = EXPECTATION_KINDS.filter((kind) => kind !== 'skill_triggered' && keyed.all(kind).length > 0)
  return kinds.flatMap((kind) =>
    valuesOfKind(kind, keyed).map((value) => {
      const fault = KINDS[kind].fault?.(value)
      if (fault)
        reports.fault(
          keyed.best(kind)?.line ?? 1,
          phrase('case-file.bad-expectation', {
            fault: detailPhrase({ code: 'fault', kind, fault }),
          }),
        )
      return { kind, value }
    }),
  )
}

/** What a key such as `expected_skill` says: whether this skill should load, and which other one. */
function ownerIn(keyed: Keyed, { file, declaredName }: Surroundings): { answer?: boolean; other?: string | undefined } {
  const found = keyed.best('skill_triggered')
  if (!found) return {}
  const names = found.node.kind === 'leaf' && found.node.text === null ? [] : keyed.itemsOf(found)
  const [first = 'none'] = names
  if (/^(none|null|neither)$/i.test(first)) return { answer: false }
  const own = [file.skillName, declaredName ?? null]
  if (names.some((name) => own.some((each) => isNameOf(each, name)))) return { answer: true }
  const answer = booleanOf(first)
  if (typeof answer === 'boolean') return { answer }
  return own.some(Boolean) ? { answer: false, other: first } : {}
}

const expectOf = (value: boolean | null | undefined): Expect | null =>
  value === undefined ? null : value === null ? 'unspecified' : value ? 'trigger' : 'no-trigger'

/** Null where it has no label. One whose labels cannot be trusted is a problem, and neither passes nor fails on them. */
function triggeringIn(keyed: Keyed, around: Surroundings): { expect: Expect | null; others: Expectation[] } {
  const { file, reports } = around
  const stated = keyed.labels(file.skillName)
  const { answer, other } = ownerIn(keyed, around)
  const { key = '', line = keyed.best('should_trigger')?.line ?? 1 } = keyed.best('skill_triggered') ?? {}
  // Other tools' files do have `should_trigger: false` beside the skill's own name.
  const answers = new Set(
    key === 'skill_triggered' && answer !== undefined && !stated.includes(null) ? [...stated, answer] : stated,
  )
  if (answers.size > 1) {
    reports.fault(line, phrase('case-file.labels-disagree'))
    return { expect: 'unspecified', others: [] }
  }
  const said = expectOf(stated[0]) ?? around.expect
  const expect = said ?? expectOf(answer)
  if (other && !said && key !== 'skill_triggered' && !existsSync(join(file.folder, '..', other))) {
    // A skill that is renamed leaves its old name behind in its cases.
    if (
      file.skillName &&
      (file.skillName.includes(other) || other.includes(file.skillName) || closest(other, [file.skillName]))
    ) {
      reports.fault(line, phrase('case-file.old-skill-name', { key, other }))
      return { expect: 'unspecified', others: [] }
    }
    reports.note(line, phrase('case-file.other-skill', { key, other }))
  }
  return { expect, others: other && expect === 'no-trigger' ? [{ kind: 'skill_triggered', value: other }] : [] }
}

function timeoutIn(keyed: Keyed, reports: Reports): number | null {
  const text = keyed.text('timeout')
  if (text === undefined) return null
  if (Number(text) > 0 && Number(text) <= LIMITS.longestTurnSeconds) return Number(text)
  const message = phrase('case-file.bad-timeout', { limit: LIMITS.longestTurnSeconds })
  return reports.fault(keyed.best('timeout')?.line ?? 1, message) ?? null
}

/** What the maps around a case give it. */
function inheritedBy({ inherited = [], file, reports }: Surroundings): {
  expect: Expect | null
  tags: string[]
  demands: Clause[]
  unprepared: string[]
  workspace: Workspace | undefined
} {
  const quiet = new Reports('', false)
  const all = inherited.map((map) => new Keyed(map, quiet))
  for (const child of all.flatMap(({ unjudged }) => unjudged)) reports.leftToTester(child)
  // A group's `should_trigger` may be its list of prompts.
  const isLabelled = (keyed: Keyed): boolean => keyed.all('should_trigger').every(({ node }) => node.kind === 'leaf')
  const label = all.flatMap((keyed) => (isLabelled(keyed) ? keyed.labels(file.skillName) : [])).at(-1)
  return {
    expect: expectOf(label),
    tags: all.flatMap((keyed) => [...keyed.list('tags'), ...keyed.list('desc').filter(isLabelWord)]),
    demands: all.flatMap((keyed) => [...keyed.demands, ...expectationsIn(keyed, quiet)]),
    workspace: workspaceIn(all.map((keyed) => keyed.best('workspace')).findLast(Boolean)),
    unprepared: all.flatMap(({ unknown }) => preparingKeys(unknown)),
  }
}

/** A case's label and expectations, with what its assertions ask. A label of its own counts before theirs. */
function withAsked(
  label: Expect | null,
  own: readonly Written[],
  demands: readonly Clause[],
  around: Surroundings,
): { expect: Expect | null; expectations: Written[] } {
  const isOurs = (skill: string | null): boolean =>
    skill === null || [around.file.skillName, around.declaredName ?? null].some((name) => isNameOf(name, skill))
  const skills = demands.flatMap((each) => ('skill' in each ? [each] : []))
  const others = skills.flatMap(({ skill, isWanted }) => (skill === null || isOurs(skill) ? [] : { skill, isWanted }))
  const expect = label ?? expectOf(skills.find(({ skill }) => isOurs(skill))?.isWanted)
  const canName =
    around.file.skillName !== null &&
    (expect ?? 'no-trigger') === 'no-trigger' &&
    !own.some(({ kind }) => kind === 'skill_triggered')
  const ordered = demands.flatMap((each) => ('kind' in each && each.kind === 'skill_order' ? stepsOf(each.value) : []))
  const instead = canName ? others.find(({ isWanted }) => isWanted) : undefined
  // Not translated: this becomes an expectation’s value, which identifies the case. A change of language must not make results out of date.
  const ofOthers = others
    .filter((each) => each === instead || !ordered.includes(each.skill))
    .map((each): Written =>
      each === instead
        ? { kind: 'skill_triggered', value: each.skill }
        : { kind: 'checklist', value: `${each.isWanted ? 'Also uses' : 'Stays away from'} the skill ${each.skill}` },
    )
  return {
    expect,
    expectations: withDemands(own, [...ofOthers, ...demands.flatMap((each) => ('kind' in each ? [each] : []))]),
  }
}

/** promptfoo may run code on a reply before its assertions see it, so only the tester can judge those. */
function afterTransform(demands: readonly Clause[], maps: readonly Node[]): readonly Clause[] {
  const transform = maps.map((map) => textAt(nodeAt(map, 'options'), 'transform')).find(Boolean)
  // Not translated: this becomes an expectation’s value, which identifies the case. A change of language must not make results out of date.
  return demands.map((each) =>
    transform && 'kind' in each && KINDS[each.kind].about === 'reply'
      ? { kind: 'checklist', value: `After \`${transform}\`, ${each.kind.replaceAll('_', ' ')}: ${each.value}` }
      : each,
  )
}

/** One case, from a map of keys or a row of a table. What keeps it from being one is reported. */
export function readEntry(node: Node, around: Surroundings): ReadCase | undefined {
  const { file, reports, expect: listed } = around
  const { line } = node
  const source = { file: file.path, line }
  if (node.kind === 'leaf' && node.fault)
    return reports.fault(line, phrase('case-file.line-skipped', { fault: node.fault }))
  const above = inheritedBy(around)
  if (node.kind === 'leaf' && (listed || around.takesText) && node.text?.trim()) {
    const plain = caseOf(
      withRemarkApart(
        {
          ...NO_FIELDS,
          prompt: node.text.trim(),
          tags: above.tags,
          ...withAsked(listed ?? above.expect, [], above.demands, around),
        },
        file.skillName,
      ),
      { source, golden: false, workspace: above.workspace },
      file.skillName,
    )
    return withUnprepared(plain, above.unprepared, reports)
  }
  if (node.kind !== 'map') return reports.fault(line, phrase('case-file.not-a-case'))
  const keyed = new Keyed(node, reports)
  for (const child of keyed.unknown) reports.unknown(child)
  for (const child of keyed.unjudged) reports.leftToTester(child)
  if (keyed.answers('deprecated').includes(true)) return reports.note(line, phrase('case-file.deprecated'))

  const [given, again] = keyed.all('prompt').filter(({ rank }) => rank === 0 || rank === 1)
  if (again) return reports.fault(line, phrase('case-file.two-prompts', { first: given?.key, second: again.key }))
  const prompt = keyed.text('prompt')
  if (!prompt) {
    const isReported = reports.isOwnFormat && (keyed.best('prompt') ?? keyed.hasBadTurns)
    return isReported ? undefined : reports.fault(line, phrase('case-file.no-prompt-key'))
  }
  const followUps = keyed.list('follow_ups')
  const dialogue = dialogueIn(keyed, followUps.length + 1, reports, expectationsIn)
  if (!dialogue) return undefined
  const said = triggeringIn(keyed, around)
  const own = [...said.others, ...expectationsIn(keyed, reports)]
  const { expect, expectations } = withAsked(
    said.expect ?? above.expect,
    own,
    afterTransform([...keyed.demands, ...above.demands], [node, ...(around.inherited ?? [])]),
    around,
  )
  if (!expect) keyed.reportEitherWay()
  const inline = keyed.inlineFiles()
  const written = {
    ...{ prompt, expect, timeout: timeoutIn(keyed, reports) },
    ...{
      title: keyed.text('desc') ?? '',
      expectedResult: keyed.text('expected_result') ?? '',
      note: keyed.text('note') ?? '',
    },
    ...{
      tags: [...above.tags, ...keyed.list('tags')],
      fixtures: keyed.list('fixtures').filter((path) => !inline.includes(path)),
      followUps,
    },
    ...{
      checks: keyed.list('expected_checks'),
      project: keyed.text('project') ?? '',
      workspace: null,
      mocks: keyed.text('mocks') ?? '',
      rubric: rubricIn(keyed, reports),
    },
    ...dialogue,
    expectations: [...dialogue.expectations, ...expectations],
  }
  const each = caseOf(
    withRemarkApart(written, file.skillName),
    {
      id: keyed.text('id') ?? around.id,
      source,
      workspace: workspaceIn(keyed.best('workspace')) ?? above.workspace,
      golden: around.golden || keyed.answers('golden').includes(true),
    },
    file.skillName,
  )
  const isByTag = (): boolean =>
    assumedExpect({ ...each, tags: written.tags.filter((tag) => !isNegativeWord(tag)) }, file.skillName) === 'trigger'
  if (each.isAssumed && each.expect === 'no-trigger' && isByTag()) reports.assumedNegative(line)
  return withUnprepared(
    withForeign(each, keyed.foreign),
    [
      ...preparingKeys(keyed.unknown),
      ...(inline.length > 0 ? [`${keyed.best('fixtures')?.key}[].content`] : []),
      ...above.unprepared,
    ],
    reports,
  )
}
