import { NO_FIELDS } from '../../domain/judge/case-fields'
import { KINDS } from '../../domain/judge/expectations'
import type { Expect } from '../../domain/model/case'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import { withRemarkApart } from '../../domain/model/remark'
import type { Rubric } from '../../domain/model/rubric'
import { assumedExpect, isLabelWord, isNegativeWord } from '../../domain/model/stated'
import type { Workspace } from '../../domain/model/workspace'
import { phrase } from '../../messages/phrase'
import type { Clause } from './assertions'
import { dialogueIn } from './dialogue'
import { expectationsIn } from './entry-expectations'
import { expectOf, triggeringIn, withAsked, type Surroundings } from './entry-label'
import { caseOf, withForeign, type ReadCase } from './format'
import { Keyed } from './keyed'
import { Reports } from './reports'
import { nodeAt, textAt, toJson, type Node } from './tree'
import { preparingKeys, withUnprepared } from './unprepared'
import { workspaceIn } from './workspace'
import { RUBRIC_SHAPE, WrittenRubric } from './written-rubric'

function rubricIn(keyed: Keyed, reports: Reports): Rubric {
  const { node, line = 1 } = keyed.best('rubric') ?? {}
  if (!node) return []
  const rubric = WrittenRubric.safeParse(parseJson(node.kind === 'leaf' ? (node.text ?? '') : toJson(node))).data
  return rubric ?? reports.fault(line, phrase('case-file.bad-rubric', { shape: RUBRIC_SHAPE })) ?? []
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
