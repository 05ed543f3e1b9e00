import { expect, onTestFinished, test } from 'vitest'
import { judge } from '../../src/domain/judge/judgement'
import { blockerText } from '../../src/messages/blocker'
import { detailText, expectationLabel } from '../../src/messages/expectation'
import { speak } from '../../src/messages/language'
import { whyText } from '../../src/messages/outcome'
import { caseOf, end, evidenceOf, load } from '../support/evidence.js'
import { HIT, MISS, NO, release, sample, YES } from '../support/histories.js'
import { worded } from '../support/words.js'

test('a value that looks like ICU or markup stays text', () => {
  const value = "{value} '{' # <b>$&</b>"
  expect(expectationLabel({ kind: 'contains', value })).toBe(`Reply contains “${value}”`)
})

test('a failure that no event holds has words too', () => {
  const snapshot = { ...caseOf('trigger'), followUps: ['And tomorrow?'] }
  const judgement = judge(snapshot, evidenceOf([load(), end]), { endedAt: '2026-01-01T00:00:00Z' })
  expect(judgement.failure.cause).toBe('cancelled')
  expect(worded(whyText(judgement))).toEqual({
    message: 'The attempt ended before the case’s follow-ups were answered.',
    remedy: 'Run the case again.',
  })
})

test('a blocked command is named, with the flag that allows it', () => {
  const call = { type: 'tool-call', id: '1', tool: 'Bash', command: 'python3 mk.py', summary: 'Make the chart' }
  const denial = { type: 'tool-result', id: '1', status: 'denied', output: '' }
  const evidence = evidenceOf([load(), call, denial, { type: 'reply', text: 'I could not.' }, end])
  const [{ detail }] = judge(caseOf('trigger', { contains: 'chart.png' }), evidence).expectations
  expect(detailText(detail)).toMatch(/^`python3 mk.py` was blocked.*use `--allow-commands`/)
})

test('a release is the same data in every language', async () => {
  const runs = [sample([[YES, MISS, MISS, HIT]], { model: 'opus', setup: { allowsCommands: true } })]
  function decide() {
    const { said, ...found } = release(runs, { cases: [YES, NO], settings: { minTriggerRate: 0.9 } })
    return { said, data: [found, found.blockers.map(blockerText)] }
  }
  const english = decide()
  onTestFinished(() => speak('en'))
  await speak('zh-CN')
  const chinese = decide()
  expect(chinese.data).toEqual(english.data)
  expect(chinese.said[0]).toContain('在 Claude Code（opus，允许任意命令） 上的 3 个样本中，有 1 个加载了技能。')
})
