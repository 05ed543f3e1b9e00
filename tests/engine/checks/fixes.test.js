import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { applyFixes, check, fixAll } from '../../support/checks.js'
import { oddFrontMatters } from '../../support/odd-front-matter.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder, tempSkill } from '../../support/skills.js'

const read = (folder, file = 'SKILL.md') => readFileSync(join(folder, file), 'utf8')
const fixable = async (folder) => (await check(folder)).findings.filter(({ fix }) => fix)
const front = (fields) => `---\n${fields}\n---\nBody: a: b\n`
const named = (fields) => front(`name: tides\n${fields}`)
const more = (fields) => named(`description: Tides\n${fields}`)
const both = (wrap, rows) => rows.map(([title, before, after = before]) => [title, wrap(before), wrap(after)])

// A row with one text is left as it is.
test.each([
  ...both(named, [
    ['a colon', 'description: Use for: "tides" \\ 潮汐', 'description: "Use for: \\"tides\\" \\\\ 潮汐"'],
    ['a colon, and a comment', 'description: For: tides  # short', 'description: "For: tides"  # short'],
    ['a colon in a second line', 'description: Tides.\n  Use for: ports', 'description: "Tides.\n  Use for: ports"'],
    ['a colon under the key', 'description:\n  Tides: use for: ports', 'description: >-\n  Tides: use for: ports'],
    ['a field indented by mistake', 'description: Tides\n  license: MIT'],
    ['a backtick first', 'description: `tides` at sea', 'description: "`tides` at sea"'],
    ['bold first', 'description: **Tides** at sea', 'description: "**Tides** at sea"'],
    ['quotes inside quotes', 'description: "当用户说"退潮"时"', 'description: "当用户说\\"退潮\\"时"'],
    ['an apostrophe in quotes', "description: 'It's high'", 'description: "It\'s high"'],
    ['two quoted words', 'description: "ebb" or "flood"', 'description: "\\"ebb\\" or \\"flood\\""'],
    ['a quote never closed', 'description: "Tides'],
    ['a hash', 'description: Posts to #tides', 'description: "Posts to #tides"'],
    ['a comment', 'description: Tides # shorten this'],
    ['a full-width colon', 'description：查询潮汐', 'description: 查询潮汐'],
    ['a no-break space', 'description:\u00a0Tides', 'description: Tides'],
    ['a misspelt description', 'descripton: Tides', 'description: Tides'],
  ]),
  ...both(more, [
    ['two hints', 'argument-hint: [port] [day]', 'argument-hint: "[port] [day]"'],
    ['a sign in a list', 'metadata:\n  k: [a, @if x, *.py]', 'metadata:\n  k: [a, "@if x", "*.py"]'],
    ['another tool’s spelling', 'display_name: Tides'],
    ['a list never closed', 'allowed-tools: [Read, Bash'],
    ['a tab', 'metadata:\n\tauthor: Ann', 'metadata:\n  author: Ann'],
    ['a colon in a nested value', 'metadata:\n  note: a: b\n  c: d', 'metadata:\n  note: "a: b"\n  c: d'],
    ['a line given twice', 'license: MIT\n# why\nlicense: MIT', 'license: MIT\n# why'],
    ['a key with two values', 'license: MIT\nlicense: ISC'],
    ['an underscore', 'allowed_tools: Read # few', 'allowed-tools: Read # few'],
    ['a key that is only like another', 'agents: all'],
    ['a list of tools', 'allowed-tools: # few\n- Read\n- Bash(git add:*)', 'allowed-tools: Read Bash(git add:*) # few'],
    ['a list of tools with comments', 'allowed-tools:\n  - Read # safe'],
    ['a number in metadata', 'metadata:\n  v: 1.10 # new\n  on: true', 'metadata:\n  v: "1.10" # new\n  on: true'],
    [
      'two fields for metadata',
      'author: Ann # me\n# x\nstatus: 2',
      'metadata:\n  author: Ann # me\n  status: "2"\n# x',
    ],
    ['metadata further down', 'author: Ann\nmetadata:\n    a: b\n\n# x', 'metadata:\n    a: b\n    author: Ann\n\n# x'],
    ['metadata as JSON', 'metadata: {"a": "b"}\nauthor: Ann', 'metadata: {"author": "Ann", "a": "b"}'],
    ['metadata that says the same', 'author: Ann\nmetadata:\n  author: Ann', 'metadata:\n  author: Ann'],
    ['metadata that says otherwise', 'author: Ann\nmetadata:\n  author: Bo'],
    ['a field that another tool may read', 'homepage: https://example.com'],
  ]),
  ...both(front, [
    ['no name', '# x\ndescription: Tides', 'name: tides\n# x\ndescription: Tides'],
    ['a name in capitals', 'name: "Tides" # x\ndescription: T', 'name: tides # x\ndescription: T'],
    ['a key in capitals', 'Name: tides\ndescription: T', 'name: tides\ndescription: T'],
    ['another name than the folder’s', 'name: Sea Level\ndescription: T'],
  ]),
  ['blank lines first', `\n \n${skillText()}`, skillText()],
  ['a language after the dashes', skillText().replace('---', '---yaml'), skillText()],
  [
    'several faults, with mixed line ends',
    '\ufeff\r\n---\r\nname: Tides\n# x\r\ndescription: For: tides\r\nauthor: Ann\r\n---\nBody',
    '---\r\nname: tides\n# x\r\ndescription: "For: tides"\r\nmetadata:\r\n  author: Ann\r\n---\nBody',
  ],
])('fixing %s changes only that, and only once', async (_, before, after) => {
  const folder = tempSkill({ 'SKILL.md': before })
  await fixAll(folder)
  expect(read(folder)).toBe(after)
  expect(await fixAll(folder)).toEqual({ fixed: [], unfixed: [] })
})

test('paths are corrected at each mention, two on one line too, and nothing else is', async () => {
  const body = (guide, run, link) =>
    `Read ${guide} and run \`${run}\`.\n\n[Guide](./${guide}#top) https://a.io/References/Guide.md\n\n[ports.md](${link})`
  const folder = tempSkill({
    'SKILL.md': skillText(body('References/Guide.md', '${SKILL_DIR}/scripts/Run.py', 'ports.md')),
    'references/guide.md': '[p](ports.md#a)\r\n[q](twice.md)\r\n',
    'scripts/run.py': '',
    ...{ 'data/ports.md': '', 'a/twice.md': '', 'b/twice.md': '' },
  })
  await applyFixes(folder, await fixable(folder))
  expect(read(folder)).toBe(skillText(body('references/guide.md', '${SKILL_DIR}/scripts/run.py', 'data/ports.md')))
  expect(read(folder, 'references/guide.md')).toBe('[p](../data/ports.md#a)\r\n[q](twice.md)\r\n')
})

test('a reference-style link is corrected where it is defined, and a sample of one is not', async () => {
  const sample = '```\n[p]: ports.md\n```\n'
  const body = (ports, guide) =>
    `See [ports][p] and the [guide].\n\n[p]: ${ports}#a "Ports"\n[guide]: <${guide}>\n\n${sample}`
  const page = (ports) => `See [ports][p].\r\n\r\n[p]: ${ports}\r\n`
  const folder = tempSkill({
    'SKILL.md': skillText(body('ports.md', 'References/Guide.md')),
    ...{ 'references/guide.md': page('ports.md'), 'data/ports.md': '' },
  })
  await fixAll(folder)
  expect(read(folder)).toBe(skillText(body('data/ports.md', 'references/guide.md')))
  expect(read(folder, 'references/guide.md')).toBe(page('../data/ports.md'))
})

test.each([
  'both = open("a.md"@).read() + open("b.md"@).read()',
  'with open("a.md"@) as a, open("b.md", "rb") as b, open("c.md"@) as c: pass',
  'out.write_text("潮" + open("a.md"@).read()@)',
  'both = open("data/plain.txt").read() + open("data/ports.txt"@).read()',
])('each call on a line is given its own encoding: %s', async (line) => {
  const folder = tempSkill({ 'a.py': line.replaceAll('@', ''), 'data/plain.txt': 'Dover', 'data/ports.txt': '青岛' })
  await fixAll(folder)
  expect(read(folder, 'a.py')).toBe(line.replaceAll('@', ', encoding="utf-8"'))
})

test('a misnamed file is renamed with its other fixes, and a script keeps its mode and gains the bit', async () => {
  const text = skillText('```sh\n./scripts/a.sh\n```')
  const folder = tempSkill({ 'SKILL.md': null, 'skill.md': `\ufeff${text}`, 'scripts/a.sh': '#!/bin/sh\r\necho\r\n' })
  chmodSync(join(folder, 'scripts/a.sh'), 0o640)
  await applyFixes(folder, await fixable(folder))
  expect(readdirSync(folder)).toEqual(['SKILL.md', 'scripts'])
  expect([read(folder), read(folder, 'scripts/a.sh')]).toEqual([text, '#!/bin/sh\necho\n'])
  expect(statSync(join(folder, 'scripts/a.sh')).mode & 0o777).toBe(0o750)
})

test('a fix is refused once any line of its file has changed, or it has been made', async () => {
  const text = named('description: Posts to #now')
  const folder = tempSkill({ 'SKILL.md': text })
  const seen = await fixable(folder)
  writeFileSync(join(folder, 'SKILL.md'), `${text}More`)
  await expect(applyFixes(folder, seen)).rejects.toThrow('has changed')
  expect(read(folder)).toBe(`${text}More`)
  const again = await fixable(folder)
  await applyFixes(folder, again)
  await expect(applyFixes(folder, again)).rejects.toThrow('has changed')
  expect(read(folder)).toBe(`${named('description: "Posts to #now"')}More`)
})

test('no fix is offered for a file that a link brings in from outside the skill', async () => {
  const text = `\ufeff${named('description: For: tides')}`
  const root = writeFiles(tempFolder(), { '.git/HEAD': '', 'shared.md': text, 'tides/notes.md': '' })
  symlinkSync('../shared.md', join(root, 'tides/SKILL.md'))
  expect((await fixAll(join(root, 'tides'))).fixed).toEqual([])
  expect(read(root, 'shared.md')).toBe(text)
})

test('fixing generated front matter comes to an end, breaks none, and leaves the rest of the file', async () => {
  let count = 0
  for (const [name, text] of await oddFrontMatters(6, Number(process.env.N ?? 120))) {
    const folder = writeFiles(join(tempFolder(), name), { 'SKILL.md': text })
    const before = (await check(folder)).subject.text
    const { fixed, unfixed } = await fixAll(folder)
    const after = (await check(folder)).subject.text
    count += fixed.length
    expect([unfixed, fixed.length < 10, await fixable(folder)], text).toEqual([[], true, []])
    if (before.bodyOffset > 0) expect(after.body, text).toBe(before.body)
    if (!before.fault) expect(after.fault, text).toBeNull()
    const description = before.fields.get('description')?.value
    if (typeof description === 'string') expect(after.fields.get('description').value, text).toContain(description)
    if (text.includes('\r')) expect(read(folder), text).not.toMatch(/(?<!\r)\n/)
  }
  expect(count).toBeGreaterThan(40)
})
