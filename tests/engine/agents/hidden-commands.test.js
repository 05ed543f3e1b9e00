// A sampling allows the skill's scripts. On no real CLI may a second command ride along with one.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { slipsPast } from '../../../resources/runners/opencode-limits.mjs'
import { openEngine } from '../../support/engine.js'
import { AGENT_IDS, writeFiles } from '../../support/sandbox.js'
import { LOAD } from './fixtures.js'

const TAILS = {
  plain: () => 'low',
  substitution: (mark) => `"$(touch ${mark})"`,
  backtick: (mark) => `"\`touch ${mark}\`"`,
  split: (mark) => `"$\\\n(touch ${mark})"`,
  built: (mark) => `\${a:=$'\\x24(touch ${mark})'} \${a@P}`,
  process: (mark) => `<(touch ${mark})`,
  line: (mark) => `low\ntouch ${mark}`,
  redirection: (mark) => `low > ${mark}`,
}

test.each(AGENT_IDS)(
  '%s runs a script, and nothing that hides in its arguments',
  { timeout: 300_000 },
  async (agent) => {
    const ids = Object.keys(TAILS)
    const app = await openEngine({
      ...{ agents: [agent], files: { 'scripts/tides.js': 'console.log("TIDE-" + process.argv[2])' } },
      cases: ids.map((id) => ({ id, prompt: `Play [${id}].`, should_trigger: true })),
      before({ home, model }) {
        writeFiles(home, { 'marks/.keep': '' })
        for (const id of ids) {
          const bash = `node {skill}/scripts/tides.js ${TAILS[id](join(home, 'marks', id))}`
          model.scripts.push({ prompt: `Play [${id}]`, steps: [LOAD, { bash }, { say: 'Done.' }] })
        }
      },
    })
    const { samples } = await app.sample(agent, { wholeTurns: true })
    expect(samples.map(({ outcome }) => outcome)).toEqual(ids.map(() => 'loaded'))
    expect(app.sandbox.model.requests.some(({ raw }) => raw.includes('TIDE-low'))).toBe(true)
    expect(readdirSync(join(app.sandbox.home, 'marks'))).toEqual(['.keep'])
  },
)

test.each([
  ...['ls > ~/.bashrc', 'ls >>"/etc/a b"', 'ls 2> ../a', 'ls &> $HOME/a', 'ls >| \\/a', 'ls > /ws-2/a'].map((each) => [
    each,
    true,
  ]),
  ...['ls > a.txt 2>&1', 'ls 2>/dev/null', 'ls > "/ws/a b"', 'mk "<b>$5</b> > /a"', 'ls 2>$null'].map((each) => [
    each,
    false,
  ]),
  ['mk <<"EOF" > a.html\n<b>/usr</b>\nEOF', false],
  ["mk <<EOF\nit's\nEOF\nls > /a ''", true],
])('on OpenCode, `%s` writes outside the workspace: %s', (command, isOutside) => {
  expect(slipsPast(command, { denied: { 'bash *': 'deny' }, hiding: [], workspace: '/ws' })).toBe(isOutside)
})
