import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkCollection } from '../../../src/engine/checks/collection'
import { RULE_IDS, RULES } from '../../../src/engine/checks/rules'
import { ROOT } from '../../support/sandbox.js'

test('every rule has a test table and an entry in the manual', () => {
  const manual = ['checks', 'scripts'].map((page) => readFileSync(join(ROOT, `docs/${page}.md`), 'utf8')).join()
  expect(RULE_IDS.filter((id) => !manual.includes(`| \`${id}\``))).toEqual([])
  expect(RULES.filter(({ id }) => !existsSync(join(import.meta.dirname, `rules/${id}.test.js`)))).toEqual([])
})

test('names and descriptions are compared within one repository', () => {
  const TIDES = '查询英国各港口的潮汐时间和潮高，当用户问几点退潮时使用'
  const members = [
    ['/r/a', 'tides', 'Tide times'],
    ['/r/b', 'tides', 'Other things'],
    ['/r/c', 'c', TIDES],
    ['/r/d', 'd', TIDES.replace('英国', '法国')],
    ['/r/e', 'e', '把人民币金额转换成中文大写，当用户填写支票时使用'],
    ['/s/a', 'tides', TIDES],
  ].map(([folder, name, description]) => ({
    folder,
    repository: folder.slice(0, 2),
    name,
    description,
    rules: {},
    lines: { name: 2, description: 3 },
  }))
  const found = [...checkCollection(members)].map(([folder, [{ rule, line }]]) => `${folder} ${rule} ${line}`)
  expect(found.sort()).toEqual(['/r/a duplicate-name 2', '/r/b duplicate-name 2', '/r/c overlap 3', '/r/d overlap 3'])
})
