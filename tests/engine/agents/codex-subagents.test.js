// Whether a Codex turn is over depends on its subagents, which work in the background.
import { expect, test } from 'vitest'
import { openEngine, until } from '../../support/engine.js'
import { INSTALLS } from '../../support/full.js'

const call = (tool, input) => ({ tool, input, namespace: 'collaboration' })
/** Unless told otherwise, a subagent begins with a copy of its parent's turns. */
const fork = (message) => call('spawn_agent', { task_name: 'helper', message })
const toHelper = (tool, message) => call(tool, { target: 'helper', message })
const REPLY = { say: 'Done.' }

const TURNS = [
  ['waited for', [fork('Look.'), REPLY], 'not-loaded'],
  ['sent a note once it is done', [fork('Look.'), toHelper('send_message', 'Thanks.'), REPLY], 'not-loaded'],
  ['stopped', [fork('Hang.'), { ...toHelper('interrupt_agent'), atOnce: true }, REPLY], 'not-loaded'],
  ['left at work', [fork('Hang.'), { ...REPLY, atOnce: true }], 'not-measured'],
  [
    'left at a second task',
    [fork('Look.'), toHelper('followup_task', 'Hang.'), { ...REPLY, atOnce: true }],
    'not-measured',
  ],
]

test.each(INSTALLS.flatMap((install) => TURNS.map((row) => [install, ...row])))(
  '%s: a turn whose subagent is %s',
  async (install, _, steps, outcome) => {
    const hangs = () => until(() => app.sandbox.model.requests.some(({ prompt }) => prompt?.includes('Hang.')))
    const app = await openEngine({
      ...{ agents: ['codex'], install, cases: [{ prompt: 'Delegate.', should_trigger: false }] },
      scripts: [
        {
          prompt: 'Delegate.',
          steps: ({ played }) =>
            steps.map((step, at) => (step.atOnce && at === played ? { ...step, after: hangs() } : step)),
        },
        { prompt: 'Hang.', steps: [{ hang: true }] },
      ],
    })
    expect((await app.sample('codex')).samples).toMatchObject([{ outcome }])
  },
)
