import { expect, test } from 'vitest'
import { foldLoadings } from '../../../src/domain/model/loading'
import { loadingsOf } from '../../../src/engine/agents/loading'
import { loadingsWith } from '../../../src/engine/description/preview'
import { writeDescription } from '../../../src/engine/release/description'
import { readSkillSource } from '../../../src/engine/skills/source'
import { tempSkill } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const skillWith = (fields = 'name: tides') => tempSkill({ 'SKILL.md': `---\ndescription: Old\n${fields}\n---\nBody\n` })
const typed = (text, fields) => worded(loadingsWith(readSkillSource(skillWith(fields)), text))
const by = (loadings) => Object.fromEntries(loadings.map((each) => [each.agent, each]))

test.each([
  ['a colon and a hash', 'Use for: #tides, "low" & <high>\nwater. '.repeat(9).trim(), ''],
  ['Chinese and emoji', '潮汐🌊👨‍👩‍👧'.repeat(70), ''],
  ['three hyphens', 'Tides --- low water', ''],
  ['Windows line ends and a byte-order mark', 'Tides: low water', '\ufeff'],
])('what shows while typing is what shows once it is applied: %s', (_, text, mark) => {
  const written = '---\nname: tides\ndescription: >\n  Old\nwhen_to_use: At sea\n---\nBody\n'
  const folder = tempSkill({ 'SKILL.md': mark ? mark + written.replaceAll('\n', '\r\n') : written })
  const before = loadingsWith(readSkillSource(folder), text)
  writeDescription(folder, 'Old', text)
  expect(before).toEqual(loadingsOf(readSkillSource(folder)))
})

test('each agent counts in its own way, and no cut splits a character', () => {
  const family = '👨‍👩‍👧'
  const { reasonix, kimi, claude } = by(typed(family.repeat(126)))
  expect(reasonix.passages).toEqual([{ field: 'description', kept: family.repeat(124), lost: family.repeat(2) }])
  expect(kimi.passages[0].kept).toBe(family.repeat(30))
  expect(claude.passages[0].lost).toBe('')
  expect(by(typed('潮'.repeat(125))).reasonix.result).toBe('loads')
  expect(by(typed('潮'.repeat(125), `name: ${'t'.repeat(60)}`)).reasonix.passages[0].kept).toBe('潮'.repeat(69))
  expect([1024, 1025].map((length) => by(typed('潮'.repeat(length))).copilot.result)).toEqual(['loads', 'dropped'])
})

test('Claude Code’s cut counts the escapes that it sends', () => {
  const { passages } = by(typed('<'.repeat(300), `name: tides\nwhen_to_use: ${'x'.repeat(400)}`)).claude
  expect(passages.map(({ kept, lost }) => [kept.length, lost.length])).toEqual([
    [300, 0],
    [332, 68],
  ])
})

test('agents that keep everything share a row, apart from those that are not sent when_to_use', () => {
  const rows = (...given) => foldLoadings(typed(...given)).map((alike) => alike.map(({ agent }) => agent).join(' '))
  expect(rows('x'.repeat(300))).toEqual(['claude gemini opencode qwen copilot', 'reasonix', 'kimi', 'codex'])
  expect(rows('Tides', 'name: tides\nwhen_to_use: At sea')).toEqual([
    'claude qwen kimi',
    'gemini opencode reasonix copilot',
    'codex',
  ])
})

test('no part of a key shows when a cut falls inside it', () => {
  const key = `ghp_${'Zx81Qw93Lm'.repeat(4).slice(0, 36)}`
  const shown = typed(`${'a '.repeat(53)}${key} and more words after it.`)
  expect(by(shown).reasonix.result).toBe('cut')
  expect(JSON.stringify(shown)).not.toMatch(/Zx81|Qw93/)
})
