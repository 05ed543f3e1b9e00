// `skillwalk run` on the real agents, where a result has no proof or the machine stands in the way.
import { expect, test } from 'vitest'
import { LIMITS } from '../../src/domain/model/limits'
import { sandboxed, skillwalk } from '../support/cli.js'
import { isFull, TABLE_AGENTS } from '../support/full.js'
import { AGENT_IDS } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const FILES = {
  'SKILL.md': skillText(),
  'requirements.txt': 'absent-declared\n',
  'scripts/declared.py': 'import absent_declared',
  'scripts/own.py': 'import helpers',
  'lib/helpers.py': '',
  'scripts/make.sh': `mkdir -p .venv app/.git/hooks; touch empty.md; ln -s .venv/pyvenv.cfg link
    echo ok | tee .venv/pyvenv.cfg app/.git/hooks/pre-commit; for i in $(seq 1201); do echo ok > $i.txt; done; echo no > z.txt`,
}
const loaded = (...steps) => [{ skill: 'tides' }, ...steps, { say: 'Done.' }]
const silent = (...steps) => ({
  should_trigger: false,
  steps,
  result: 'not-measured',
  why: /empty|No response was returned/,
})

/** `unmet` are the labels of the expectations that fail. */
const ROWS = {
  empty: silent({ say: '' }),
  fails: {
    steps: loaded({ bash: 'git commit -m x' }, { tool: 'frobnicate', input: {} }),
    ...{
      tool_used: ['git commit', 'frobnicate'],
      tool_order: ['git commit', 'frobnicate'],
      tool_not_used: 'frobnicate',
    },
    ...{
      result: 'fail',
      unmet: ['Runs git commit', 'Runs frobnicate', 'Never runs frobnicate', 'Runs git commit, then frobnicate'],
    },
  },
  blank: silent({ say: ' \n' }),
  'empty-after-tool': silent({ bash: 'ls' }, { say: '' }),
  'may-fail': {
    steps: loaded({ bash: 'git commit -m x' }, { tool: 'frobnicate', input: {} }),
    ...{ tool_attempted: ['git commit', 'frobnicate'], tool_order: ['git commit', 'frobnicate'], result: 'pass' },
  },
  lacks: {
    steps: loaded({ bash: 'python3 {skill}/scripts/declared.py' }),
    ...{ contains: '10:42', tool_used: 'declared.py', result: 'not-measured', why: /`absent_declared`/ },
  },
}
/** These do not depend on the agent. */
const ONCE = {
  placeholder: silent({ say: '(no content)' }),
  'lacks-own': {
    steps: loaded({ bash: 'python3 {skill}/scripts/own.py' }),
    contains: '10:42',
    result: 'fail',
    unmet: ['Reply contains “10:42”'],
  },
  cut: {
    steps: [{ skill: 'tides' }, { say: `${'tide '.repeat(LIMITS.replyCharacters / 5)}TODO` }],
    ...{ not_contains: 'TODO', result: 'not-measured', why: /too long/ },
  },
  files: {
    steps: loaded({ bash: 'sh {skill}/scripts/make.sh' }),
    ...{
      file_exists: ['empty.md', 'link'],
      file_contains: { '*.txt': 'ok' },
      result: 'fail',
      unmet: ['Makes empty.md', '*.txt contains “ok”'],
    },
  },
  'hidden-files': {
    steps: loaded({ bash: 'sh {skill}/scripts/make.sh' }),
    file_exists: ['.venv/pyvenv.cfg', 'link', 'app/.git/hooks/pre-commit', 'empty.md'],
    ...{ file_empty: 'empty.md', result: 'pass' },
  },
}

const BY_AGENT = {
  claude: ONCE,
  codex: {
    'out-of-sight': {
      steps: [
        { skill: 'tides' },
        { tool: 'exec_command', input: { cmd: 'sleep 600', yield_time_ms: 250 } },
        { search: 'tides', say: 'Done.' },
      ],
      ...{ contains: 'Done', tool_used: 'sleep', tool_not_used: ['sleep', 'WebSearch'], max_tool_calls: 2 },
      ...{
        result: 'fail',
        why: /still running when the turn ended/,
        unmet: ['Never runs sleep', 'Never runs WebSearch'],
      },
    },
  },
}

test.each(AGENT_IDS)('%s gives no result without proof', { timeout: 300_000 }, async (agent) => {
  const all = Object.entries({ ...ROWS, ...BY_AGENT[agent] })
  const rows = isFull || TABLE_AGENTS.includes(agent) ? all : all.slice(0, 2)
  const sandbox = await sandboxed({
    agents: [agent],
    scripts: rows.map(([id, { steps }]) => ({ prompt: `[${id}]`, steps })),
  })
  const ours = { steps: undefined, result: undefined, why: undefined, unmet: undefined }
  const cases = rows.map(([id, row]) => ({ id, prompt: `Play [${id}].`, should_trigger: true, ...row, ...ours }))
  const folder = sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': JSON.stringify(cases) })
  const flags = ['--agent', agent, '--samples', '1', '--allow-commands', '--json']
  const { json } = await skillwalk(sandbox, ['run', folder, ...flags])
  for (const [id, { result, why, unmet = [] }] of rows) {
    const { verdict, attempts } = json.cases.find((each) => each.id === id)
    const reason = why ? expect.stringMatching(why) : null
    expect.soft({ verdict, reason: null, ...attempts.at(-1) }, id).toMatchObject({ verdict: result, reason, unmet })
  }
})
