// Each kind of script that the demo's model has, on each agent.
import { expect, test } from 'vitest'
import { DEMO_SANDBOX } from '../../scripts/demo.js'
import { sandboxed, skillwalk } from '../support/cli.js'
import { AGENT_IDS } from '../support/sandbox.js'

/** By example and a part of the case's prompt. */
const REPLIES = {
  'tide-table': {
    '31 February': /^2027-02-31 is not a date in the calendar\.$/,
  },
  'rmb-uppercase': { 发票金额: /^\*\*人民币壹万陆仟肆佰零玖元零贰分/ },
  storyboard: { 帮我画个分镜: /^The light grows/ },
}

test.each(AGENT_IDS)('the examples’ scripts play on %s', { timeout: 240_000 }, async (agent) => {
  const sandbox = await sandboxed(DEMO_SANDBOX)
  async function play([example, replies]) {
    const only = Object.keys(replies).flatMap((words) => ['--case', words])
    const folder = sandbox.copyExample(example)
    const run = ['run', folder, '--agent', agent, '--samples', '1', '--whole-turns', ...only, '--json']
    const { json } = await skillwalk(sandbox, run)
    const record = JSON.parse((await skillwalk(sandbox, ['export', folder, '--format', 'json'])).stdout)
    for (const [words, reply] of Object.entries(replies)) {
      const attemptIn = ({ cases }) => cases.find(({ prompt }) => prompt.includes(words)).attempts[0]
      const { outcome, reason, unmet } = attemptIn(json)
      const played = [outcome, reason, unmet, attemptIn(record)?.reply]
      expect.soft(played, words).toEqual(['loaded', undefined, [], expect.stringMatching(reply)])
    }
  }
  await Promise.all(Object.entries(REPLIES).map(play))
})
