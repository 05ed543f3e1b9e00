import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  addScriptCase,
  deleteScriptCase,
  editScriptCase,
  listScriptCases,
} from '../../../src/engine/scripts/case-edits'
import { passingPattern } from '../../../src/engine/scripts/passing-text'
import { scriptCaseOf } from '../../../src/engine/scripts/script-cases'
import { tryScript } from '../../../src/engine/scripts/trial'
import { openEngine, until } from '../../support/engine.js'
import { writeFiles } from '../../support/sandbox.js'
import { brief, runSkill, scriptedSkill } from '../../support/scripts.js'
import { tempFolder } from '../../support/skills.js'

const INPUT = { script: 'a.sh', args: [], stdin: '', fixtures: [] }
const NEW = { ...INPUT, name: '', args: ['007'], exitCode: 0, checks: [{ kind: 'stdout', at: '', text: '1.10' }] }

function fileWith(text, file = 'tests/scripts.yaml') {
  const folder = writeFiles(tempFolder(), { [file]: text })
  const edit = (index, change) => {
    const { place, draft } = listScriptCases(folder)[index]
    editScriptCase(folder, place, { ...draft, ...(typeof change === 'function' ? change(draft) : change) })
  }
  return { folder, edit, read: () => readFileSync(join(folder, file), 'utf8') }
}

describe('saving', () => {
  test.each([
    ['', ''],
    ['# Ours', '# Ours\n'],
    ['cases: # Ours\n', 'cases: # Ours\n'],
    ['cases: []\n', 'cases:\n'],
    ['[]', '['],
    [
      '\ufeff# Ours\r\n-   {script: b.sh, args: [1.10]}  # kept\r\n',
      '\ufeff# Ours\r\n-   {script: b.sh, args: [1.10]}  # kept\r\n',
    ],
    ['cases:\n- script: b.sh\n  stdin: |\n    潮\n', 'cases:\n- script: b.sh\n  stdin: |\n    潮\n'],
    ['{"cases": [{"script": "b.sh"}]}', '{"cases": [{"script": "b.sh"}'],
  ])('adds once to a scripts.yml of %j', (text, start) => {
    const { folder, read } = fileWith(text, 'tests/scripts.yml')
    const before = listScriptCases(folder).map(({ draft }) => draft)
    expect([addScriptCase(folder, NEW), addScriptCase(folder, NEW)]).toEqual(Array(2).fill('tests/scripts.yml'))
    expect(listScriptCases(folder).map(({ draft }) => draft)).toEqual([...before, NEW])
    expect([read().slice(0, start.length), existsSync(join(folder, 'tests/scripts.yaml'))]).toEqual([start, false])
  })

  test('leaves a file that cannot be read as it is', () => {
    const { folder, read } = fileWith('- scrpt: a.sh')
    expect(() => addScriptCase(folder, NEW)).toThrow('tests/scripts.yaml:1')
    expect(read()).toBe('- scrpt: a.sh')
  })

  test('neither file of cases hides the other', async () => {
    const report = await runSkill({
      'a.sh': 'true',
      'tests/scripts.yaml': '- { script: a.sh }',
      'tests/scripts.yml': '- { script: a.sh, expected: { exit_code: 2 } }',
    })
    expect(report.results.map(({ suite, status }) => `${suite} ${status}`)).toEqual([
      'tests/scripts.yaml passed',
      'tests/scripts.yml failed',
    ])
  })
})

describe('editing', () => {
  const TEXT = `# Ours
cases:
  # The first
  - name: One # named
    script: a.sh
    args:
      - 1.10 # days
      - 007 # port
    env: { PORT: 08 }
    expected:
      stdout: low # water
      json: { zone: GMT, n: 1 }
      schema: out.json

  - { name: Two, script: a.sh, probes: false }
`
  const withText = (kind, text) => (draft) => ({
    checks: draft.checks.map((each) => (each.kind === kind && each.at !== 'n' ? { ...each, text } : each)),
  })

  test.each([
    ['nothing', 0, {}, '', ''],
    ['a name', 0, { name: '一' }, 'name: One', 'name: 一'],
    ['the first key away', 0, { name: '' }, 'name: One # named', ' # named'],
    ['the first key in brackets away', 1, { name: '' }, 'name: Two, ', ''],
    ['an argument', 0, { args: ['1.10', '008'] }, '- 007', '- "008"'],
    ['an argument away', 0, { args: ['007'] }, '      - 1.10 # days\n', ''],
    ['a text', 0, withText('stdout', 'high'), 'stdout: low', 'stdout: high'],
    ['a value', 0, withText('json', 'BST'), 'GMT', '"BST"'],
    ['the exit code', 0, { exitCode: 2 }, 'out.json\n', 'out.json\n      exit_code: 2\n'],
    ['a first expectation', 1, { exitCode: 2 }, 'false }', 'false, "expected": {"exit_code": 2} }'],
  ])('changes %s and no more', (_, index, change, before, after) => {
    const { edit, read } = fileWith(TEXT)
    edit(index, change)
    expect(read()).toBe(TEXT.replace(before, after))
  })

  test('an alias is edited in place, and its anchor is refused', () => {
    const text =
      '- script: a.sh\n  expected: &ok\n    stdout: low\n    schema: s.json\n- script: b.sh\n  expected: *ok\n'
    const { folder, edit, read } = fileWith(text)
    expect(() => edit(0, withText('stdout', 'high'))).toThrow('other cases')
    expect(() => deleteScriptCase(folder, listScriptCases(folder)[0].place)).toThrow('other cases')
    edit(1, withText('stdout', 'high'))
    expect(read()).toBe(text.replace(' *ok', '\n    exit_code: 0\n    stdout:\n      - high\n    schema: s.json'))
  })

  test('a case is deleted once, though its neighbour is the same', () => {
    const { folder, read } = fileWith('cases: # Ours\n  - script: a.sh\n  - script: a.sh\n')
    const [{ place }] = listScriptCases(folder)
    deleteScriptCase(folder, place)
    expect(() => deleteScriptCase(folder, place)).toThrow('has changed')
    deleteScriptCase(folder, listScriptCases(folder)[0].place)
    expect(read()).toBe('cases: # Ours\n')
  })
})

describe('what a case is offered', () => {
  const said = (offers) => offers.map(({ kind, at, text }) => [kind, at, text].filter(Boolean).join(' '))

  test.each([
    [
      'indented JSON',
      `printf '{\\n "port": "潮",\\n "tides": [\\n  {"m": 1.5}\\n ],\\n "day": "%s",\\n "in": "%s",\\n "id": "%s"\\n}' "$(date +%F)" "$PWD" "$RANDOM$RANDOM$RANDOM"`,
      ['json port "潮"', 'json tides[0].m 1.5'],
    ],
    ['JSON after a line', `printf 'Looking\\n{\\n "tides": [\\n  3\\n ]\\n}'`, ['stdout Looking', 'stdout 3']],
    [
      'a full path',
      'echo "Saved to $PWD/out.txt from $0"',
      ['stdout Saved to', 'stdout out.txt from', 'stdout tides/a.sh'],
    ],
    [
      'a dated file',
      'echo "port,low" > "report-$(date -u +%Y%m%d).csv"',
      ['file report-*.csv', 'file-text report-*.csv port,low'],
    ],
    ['a refusal', 'echo "Give a port." >&2; exit 2', ['stderr Give a port.']],
  ])('%s', async (_, script, offered) => {
    const { subject, conditions } = await scriptedSkill({ 'a.sh': script })
    expect(said((await tryScript(subject, scriptCaseOf(INPUT), conditions)).offers)).toEqual(offered)
  })

  test.each([
    ...['2031-03-07', '20310307', '03/07/2031', '7.3.2031', '2031年3月7日', '3月7日', 'March 7', '7 Mar', 'Friday'],
    ...['2031-03-07T12:34:56.789Z', '20310307_123456', '12:34', '12:34:56', '1930653296', '0.25 s', '周五'],
  ])('%s is of one day', (text) => {
    const pattern = passingPattern('/tmp/1-ab', new Date('2031-03-07T12:34:56Z'))
    expect(`Low 16:05 on 1999-12-25, <${text}>`.replace(pattern, '')).toBe('Low 16:05 on 1999-12-25, <>')
  })
})

test('a saved case passes and catches a change, one that would fail is refused, and a try can be cancelled', async () => {
  const script = (water) => ({
    'a.sh': `[ "$1" = hang ] && sleep 777\ncat "$(dirname "$0")/.env"; echo; echo "${water} at $PWD"; echo ${water} > "tide-$(date +%F).txt"`,
  })
  const files = {
    ...script('ebbing'),
    '.env': 'TIDE_TOKEN=harbour-master',
    'skillwalk.yaml': 'scripts: { probes: false }',
  }
  const { api, engine, folder, sandbox } = await openEngine({ agents: [], confines: true, files })
  const shows = (line) => until(() => brief(engine.state.scripts).join() === line)
  const { offers, stdout } = await api.tryScript(INPUT)
  expect([stdout, JSON.stringify(offers)].map((text) => text.includes('harbour-master'))).toEqual([true, false])
  const draft = { ...INPUT, name: 'Ebb', exitCode: 0, checks: offers }
  await expect(api.saveScriptCase({ ...draft, checks: [{ kind: 'stdout', at: '', text: stdout }] })).rejects.toThrow(
    'not saved',
  )
  expect(await api.saveScriptCase(draft)).toBe('tests/scripts.yaml')
  await shows('passed Ebb')
  writeFiles(folder, script('flooding'))
  await shows('failed Ebb')

  const hanging = api.tryScript({ ...INPUT, args: ['hang'] })
  const isSleeping = () => sandbox.agentProcesses().some(({ command }) => command.startsWith('sleep'))
  await until(isSleeping)
  await api.cancelTry()
  expect([await hanging, isSleeping()]).toEqual([null, false])
})
