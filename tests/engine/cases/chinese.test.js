import { afterAll, beforeAll, expect, test } from 'vitest'
import { speak } from '../../../src/messages/language'
import { brief, editable, readFiles } from '../../support/cases.js'

beforeAll(() => speak('zh-CN'))
afterAll(() => speak('en'))

test('what the Chinese messages tell a user to write is read', () => {
  expect(readFiles({ 'manual_cases.md': '## 杂项\n- 甲' }).problems[0].message).toContain(
    '“应触发”“不应触发”或“边界用例”',
  )
  const text = '## 应触发\n- 甲\n## 不应触发\n- 乙\n## 边界用例\n| 提示词 | 备注 |\n|---|---|\n| 丙 | 无 |\n'
  expect(brief(readFiles({ 'manual_cases.md': text, 'tests/用例.md': '## 一\n提示词：丁' }))).toEqual([
    ['trigger', '甲'],
    ['no-trigger', '乙'],
    ['unspecified', '丙'],
    ['trigger', '丁'],
  ])
})

test('a case that is written while the app speaks Chinese reads the same in English', async () => {
  const skill = editable({ 'evals/prompts.csv': 'prompt,should_trigger,\n查潮汐,true,旧的\n' })
  skill.add({ prompt: '讲个笑话', expect: 'no-trigger', expectedResult: '不加载', note: '曾误触发' })
  skill.change(1, { timeout: 5 }, true)
  skill.apply((edit) => edit.makeGolden(edit.cases[0], '回归'))
  expect(skill.text('cases.yaml')).toContain('# 第 3 列: 旧的')
  const read = skill.read()
  expect(read).toMatchObject({ cases: [{ golden: true, note: '曾误触发; 回归' }, { timeout: 5 }], problems: [] })
  await speak('en')
  expect(skill.read()).toEqual(read)
})
