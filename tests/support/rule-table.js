import { expect, test } from 'vitest'
import { checkFolder } from '../../src/engine/skills/inspect'
import { tempSkill } from './skills.js'

/** Each row is [title, files, ...findings], and each finding [severity, line, part of its message or remedy]. */
export function ruleTable(rule, rows) {
  test.each(rows)('%s', async (_, files, ...expected) => {
    const { findings } = await checkFolder(tempSkill(typeof files === 'string' ? { 'SKILL.md': files } : files))
    const found = findings.filter((finding) => finding.rule === rule)
    expect(found.map(({ severity, line, message, remedy }) => [severity, line, `${message} ${remedy}`])).toEqual(
      expected.map(([severity, line, text]) => [severity, line, expect.stringContaining(text)]),
    )
  })
}
