import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { applyFixes, check } from './checks.js'
import { skillText, tempSkill } from './skills.js'

export const withBody = (body, files) => ({ 'SKILL.md': skillText(body), ...files })
export const withFields = (fields, files) => ({ 'SKILL.md': skillText(undefined, `${fields}\n`), ...files })
export const described = (text) => `---\nname: tides\ndescription: ${text}\n---\n`

/**
 * Each row is [title, files, ...findings], and each finding [severity, line, part of its message or remedy].
 * Among the files, `links` are symbolic links and `options` go to the check. Every fix is applied, and must clear its finding.
 */
export function ruleTable(rule, rows) {
  test.each(rows)('%s', async (_, given, ...expected) => {
    const { links = {}, options, ...files } = typeof given === 'string' ? { 'SKILL.md': given } : given
    const folder = tempSkill(files)
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name))
    const findings = async () => (await check(folder, options)).findings.filter((finding) => finding.rule === rule)
    const found = await findings()
    const told = ({ message, remedy, excerpt, fix }) =>
      `${message} ${remedy} ${excerpt} ${fix ? `fix: ${fix.after}` : 'no fix'}`
    expect(found.map((finding) => [finding.severity, finding.line, told(finding)])).toEqual(
      expected.map(([severity, line, text]) => [severity, line, expect.stringContaining(text)]),
    )
    const fixable = found.filter(({ fix }) => fix)
    if (fixable.length === 0) return
    await applyFixes(folder, fixable)
    expect(await findings()).toHaveLength(found.length - fixable.length)
  })
}
