import { expectationsOf, KINDS } from '../../../../domain/judge/expectations'
import { phrase } from '../../../../messages/phrase'
import { promptId, writtenId, type ReadCase } from '../../format'
import { foreignLosses, standalone, usedBeyond, type Losses, type Written } from '../../writing'
import { graderFor, tagsWithLabel, TOOLS, toolsFor, triggerGrader } from './graders'
import { withFrontMatter } from './part'

export function writePluginEval(cases: readonly ReadCase[], skillName: string, losses: Losses): Written {
  const files: Record<string, string> = {}
  const folders = new Set<string>()
  for (const each of cases) {
    const fields = standalone(each)
    const { prompt, expect, expectedResult, title, timeout } = fields
    const tags = tagsWithLabel(fields)
    const expectations = expectationsOf({ ...each, expectations: fields.expectations.filter(({ turn }) => !turn) })
    const graders = [
      ...(expect === 'unspecified' ? [] : [['trigger', triggerGrader(skillName, expect === 'trigger')] as const]),
      ...expectations.map((one) => [one.kind, KINDS[one.kind].fault?.(one.value) ? null : graderFor(one)] as const),
    ]
    const kept = graders.filter(([, grader]) => grader)
    if (kept.length === 0) {
      losses.add([phrase('case-export.nothing-to-grade')])
      continue
    }
    losses.add([
      ...usedBeyond(fields, ['title', 'tags', 'timeout', 'expectedResult', 'expectations']),
      ...(fields.expectations.some(({ turn }) => turn) ? [phrase('case-export.turn-expectations')] : []),
      ...foreignLosses(each),
      ...graders.flatMap(([kind, grader]) => (grader ? [] : [`\`${kind}\``])),
    ])
    const words = [
      ...(writtenId(each) || prompt)
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, '-')
        .replace(/^-/, ''),
    ]
      .slice(0, 40)
      .join('')
      .replace(/-$/, '')
    const isPlain = words === each.id && !/^(results|mocks|files|fixtures|graders|outputs|iteration-.*)$/.test(words)
    const folder = isPlain ? words : `case-${words}-${promptId(each.id).slice(0, 6)}`
    const front = {
      ...{ name: each.id, description: title || undefined, tags: tags.length > 0 ? tags : undefined },
      ...{ expected_outcome: expectedResult || undefined, timeout_seconds: timeout ? Math.ceil(timeout) : undefined },
      allowed_tools: [
        ...TOOLS,
        ...new Set(expectations.filter((one) => !KINDS[one.kind].fault?.(one.value)).flatMap(toolsFor)),
      ],
    }
    folders.add(folder)
    files[`${folder}/prompt.md`] = withFrontMatter(front, prompt)
    for (const [index, [kind, grader]] of kept.entries())
      files[`${folder}/graders/${index + 1}-${kind.replaceAll('_', '-')}.md`] = withFrontMatter(grader ?? {})
  }
  return { files, count: folders.size }
}
