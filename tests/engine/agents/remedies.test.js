import { expect, onTestFinished, test } from 'vitest'
import { linksOf } from '../../../src/domain/model/self-test'
import { apiFailure, inSubagent } from '../../../src/engine/agents/failures'
import { crashed, timedOut, withRetry } from '../../../src/engine/attempts/failures'
import { reportOf } from '../../../src/engine/self-test/report'
import { speak } from '../../../src/messages/language'
import { INTERRUPTED } from '../../../src/messages/outcome'
import { words } from '../../../src/messages/say'
import { attemptOf, caseOf } from '../../support/evidence.js'

test.each([crashed('Codex', { code: 3, signal: null }, ''), timedOut(5, true), timedOut(5, false), INTERRUPTED])(
  'the remedy for a $cause names what can be tried again',
  (failure) => {
    expect(words(failure.remedy)).toContain('Run the case again')
    expect(words(withRetry(failure, 'selfTest').remedy)).toMatch(/Run the self-test again\.$/)
    expect(words(withRetry(failure, 'request').remedy)).toMatch(/Try again\.$/)
  },
)

test('a self-test’s report is in English, has codes, and leaves out what a server said of a key, however deep the quote is', async () => {
  await speak('zh-CN')
  onTestFinished(() => speak('en'))
  const failure = inSubagent(apiFailure({ name: 'Codex', version: '1' }, '401: “opensesame” is wrong'))
  const attempt = attemptOf(caseOf('trigger'), [{ type: 'turn-ended', failure }])
  const links = linksOf({ found: 'codex', version: '1', login: withRetry(failure, 'selfTest') })
  const secrets = { env: { HOME: '/no-such-home' }, settings: null }
  const report = await reportOf({ agent: 'codex', model: null, links }, [{ attempt, output: '', stderr: '' }], secrets)
  expect(report).not.toContain('opensesame')
  expect(JSON.parse(report).links[2].problem).toMatchObject({
    code: 'fault.in-subagent',
    message: expect.stringContaining('Codex said: “…”'),
  })
})
