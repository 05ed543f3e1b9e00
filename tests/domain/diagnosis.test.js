import { describe, expect, test } from 'vitest'
import { judgeAttempt } from '../../src/domain/judge/judgement'
import { diagnose, unmentioned } from '../../src/domain/judge/symptom'
import { diagnosisLabel } from '../../src/messages/diagnosis'
import { bash, caseOf, end, entryOf, load, reply } from '../support/evidence.js'
import { BROKE, HIT } from '../support/histories.js'

describe('diagnosis', () => {
  const ran = (output) => [
    load(),
    bash('python3 scripts/t.py', { status: 'error', exitCode: 2, output }),
    reply('Sorry'),
    end,
  ]
  const nameOnly = {
    type: 'skills-listed',
    skills: [],
    includesStaged: true,
    told: { text: '', hasDescription: false },
  }
  test.each([
    [{}, [load('other-skill'), end], /description\. The model loaded another skill, other/],
    [{}, [nameOnly, end], /the name\. /],
    [{ tool_used: 't.py' }, [load(), end], /instructions\. The skill loaded, but t.py never ran/],
    [{ contains: 'GMT' }, ran("python3: can't open file 'scripts/t.py'"), /script was not found at the path/],
    [{ contains: 'GMT' }, ran('bash: scripts/t.py: Permission denied'), /scripts\. A script lacks a permission/],
    [{ contains: 'GMT' }, ran('usage: t.py\nt.py: error: unrecognized arguments: --x'), /rejected the arguments.*--x/],
    [{ contains: 'GMT' }, ran("ModuleNotFoundError: No module named 'pytz'"), /requirements.*pytz/],
    [{ contains: 'GMT' }, ran('ZeroDivisionError'), /scripts\. t.py failed with exit code 2/],
    [
      { contains: 'GMT' },
      [...ran('usage: t.py').slice(0, 2), bash('python3 scripts/t.py 1'), reply('No'), end],
      /instructions\. This expectation was not met.*GMT/,
    ],
    [
      { json: 'true' },
      [load(), reply('Here: {"a": 1}'), end],
      /output template\. The reply is not in the expected format/,
    ],
    [{}, HIT, /^null$/],
    [{ contains: 'GMT' }, BROKE, /^null$/],
  ])('%j, %#', (expected, events, said) => {
    const [attempt] = entryOf(caseOf('trigger', expected), [events]).attempts
    const diagnosis = diagnose(attempt, judgeAttempt(attempt))
    expect(String(diagnosis && diagnosisLabel(diagnosis))).toMatch(said)
  })

  test('names the words that a description lacks, in Chinese too', () => {
    expect(unmentioned('When are the Tides low at the causeway?', 'Tide times')).toEqual(['causeway'])
    expect(unmentioned('帮我查明天的潮汐和天气', '查询潮汐')).toEqual(['天气'])
    expect(unmentioned('下午去赶海吗？', '查询潮汐')).toEqual(['赶海'])
    expect(unmentioned('报销单上的大写', '报销单的大写金额')).toEqual([])
  })
})
