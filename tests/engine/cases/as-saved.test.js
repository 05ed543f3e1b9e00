import { expect, test } from 'vitest'
import { readPasted } from '../../../src/engine/cases/paste'
import { deleteScriptCase, editScriptCase, listScriptCases } from '../../../src/engine/scripts/case-edits'
import { readSettings } from '../../../src/engine/skills/settings'
import { writeTargets } from '../../../src/engine/skills/write-targets'
import { brief, editable, readFiles } from '../../support/cases.js'

const CLEAN = {
  'cases.yaml':
    'cases:\n  - prompt: Low water? # why\n    should_trigger: true\n  - prompt: Why tides?\n    should_trigger: false\n',
  'evals/evals.json':
    '[\n  {"prompt": "Low water?", "should_trigger": true},\n  {"prompt": "Why tides?", "should_trigger": false}\n]\n',
  'evals/set.jsonl':
    '{"prompt": "Low water?", "should_trigger": true}\n{"prompt": "Why tides?", "should_trigger": false}\n',
  'evals/prompts.csv': 'prompt,should_trigger\nLow water?,true\nWhy tides?,false\n',
  'manual_cases.md': '## Should trigger\n\n- Low water?\n\n## Should not trigger\n\n- Why tides?\n',
}
const CASES = [
  ['trigger', 'Low water?'],
  ['no-trigger', 'Why tides?'],
]
const languageOf = (path) => path.split('.').at(-1)
const WAYS = {
  'a fence': (text) => `\`\`\`\n${text}\`\`\`\n`,
  'a fence in a chat’s reply, with CRLF': (text, path) =>
    `Here is your file:\n\n\`\`\`${languageOf(path)}\n${text}\`\`\`\n\nTell me, if you want more.`.replaceAll(
      '\n',
      '\r\n',
    ),
  'no-break spaces before each line': (text) => text.replace(/^ +/gm, (lead) => '\u00a0'.repeat(lead.length)),
  'no-break spaces after each mark': (text) => text.replace(/(?<=[:#-]) /g, '\u00a0'),
  'a tab for two spaces': (text) => text.replace(/^ +/gm, (lead) => '\t'.repeat(lead.length / 2)),
  'a tab for the first two': (text) => text.replace(/^ {2}/gm, '\t'),
}

test.each(Object.keys(CLEAN).flatMap((path) => Object.keys(WAYS).map((way) => [path, way])))(
  '%s with %s reads as a clean one, pasted too, and an edit changes one line',
  (path, way) => {
    const text = WAYS[way](CLEAN[path], path)
    const skill = editable({ [path]: text })
    const { cases, problems } = skill.read()
    expect([brief({ cases }), problems]).toEqual([CASES, []])
    expect(text.split('\n')[cases[1].source.line - 1]).toContain('Why tides?')
    expect(brief(readPasted(text, 'trigger', skill.folder, 'tides'))).toEqual(CASES)

    skill.change(1, { prompt: 'Why waves?' })
    const others = (all) => all.split('\n').toSpliced(cases[1].source.line - 1, 1)
    expect(others(skill.text())).toEqual(others(text))
    skill.remove(0)
    skill.add({ prompt: 'Slack?', expect: 'no-trigger', ...(path === 'cases.yaml' && { timeout: 9 }) })
    expect(brief(skill.read()).sort()).toEqual([
      ['no-trigger', 'Slack?'],
      ['no-trigger', 'Why waves?'],
    ])
    expect(skill.text().match(/```/g)).toEqual(text.match(/```/g))
  },
)

test('a prompt’s own fence, tab and no-break space stay in a clean file', () => {
  const prompt = 'Fix 10\u00a0km:\n```\n\tgo()\n```'
  const files = {
    'cases.yaml': `- prompt: |-\n${prompt.replace(/^/gm, '    ')}\n`,
    'evals/prompts.csv': `prompt\n"${prompt}\n"\n`,
    'evals/a/prompt.md': prompt,
  }
  for (const [path, text] of Object.entries(files))
    expect(brief(readFiles({ [path]: text }))).toEqual([['trigger', prompt]])
})

test.each([
  `// Exported\n${CLEAN['evals/evals.json']}`,
  CLEAN['manual_cases.md'].replace(/^## .*/gm, '\u001b[32m$&\u001b[0m'),
])('a comment above JSON, or a terminal’s colours, change nothing that is pasted: %#', (text) => {
  expect(brief(readPasted(text, 'trigger', '', 'tides'))).toEqual(CASES)
})

test.each(Object.keys(WAYS))('skillwalk.yaml and script cases with %s are read, and stay so when edited', (way) => {
  const scripts = 'tests/scripts.yaml'
  const files = {
    'skillwalk.yaml': WAYS[way]('rules:\n  bom: off\npublish: [openai]\n', 'yaml'),
    [scripts]: WAYS[way]('cases:\n  - script: a.py\n    stdin: low\n  - script: b.py\n    stdin: high\n', scripts),
  }
  const { folder, text } = editable(files)
  writeTargets(folder, [{ agent: 'codex' }], null)
  expect(readSettings(folder, null)).toMatchObject({
    ...{ problems: [], publish: ['openai'], targets: [{ agent: 'codex' }] },
    rules: { bom: { severity: 'off' } },
  })
  expect(text().split('\n')).toEqual(expect.arrayContaining(files['skillwalk.yaml'].split('\n')))

  const [, second] = listScriptCases(folder)
  editScriptCase(folder, second.place, { ...second.draft, stdin: 'slack' })
  deleteScriptCase(folder, listScriptCases(folder)[0].place)
  expect(listScriptCases(folder).map(({ draft }) => [draft.script, draft.stdin])).toEqual([['b.py', 'slack']])
  expect(text(scripts).match(/```/g)).toEqual(files[scripts].match(/```/g))
})

test('odd spaces in a script’s input reach it, though they look like a pasted key', () => {
  const { folder } = editable({ 'tests/scripts.yaml': '- script: a.py\n  stdin: |\n    port:\u00a0Dover\n' })
  expect(listScriptCases(folder)[0].draft.stdin).toBe('port:\u00a0Dover\n')
})
