import { expect, onTestFinished, test } from 'vitest'
import { inspectSkill } from '../../../src/engine/checks/inspect'
import { Parsers } from '../../../src/engine/checks/syntax'
import { speak } from '../../../src/messages/language'
import { tempSkill } from '../../support/skills.js'
import { worded } from '../../support/words.js'

test('findings and their fixes are the same in every language, with secrets masked in their values', async () => {
  const key = `ghp_${'Zx81Qw93Lm'.repeat(4).slice(0, 36)}`
  const text = `---\nname: tides\ndescription: Tides at <port> #${key}\n---\nSee [it](references/${key}/a.md).`
  const folder = tempSkill({ 'SKILL.md': text, 'run.sh': '#!/bin/sh\r\n' })
  const parsers = new Parsers(Promise.resolve({}))
  onTestFinished(() => (parsers.close(), speak('en')))
  const findings = async () => (await inspectSkill(folder, { parsers, reviewed: () => new Map() })).skill.findings
  const english = await findings()
  await speak('zh-CN')
  expect(await findings()).toEqual(english)
  expect(english.some(({ fix }) => fix)).toBe(true)
  expect(JSON.stringify(english)).not.toContain(key)
  expect(worded(english).map(({ message }) => message)).toEqual(
    expect.arrayContaining([
      expect.stringContaining('claude.ai 和 Claude API 会拒绝这个技能。描述中'),
      expect.stringContaining('技能中没有 references/ghp_•'),
    ]),
  )
})
