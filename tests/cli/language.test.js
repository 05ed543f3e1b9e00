// No agent runs here: the results come from a released record.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import { clipped } from '../../src/cli/columns'
import { hashOf } from '../../src/engine/files/hash'
import { isExport } from '../../src/engine/skills/exports'
import { sandboxed, skillwalk } from '../support/cli.js'
import { ROOT } from '../support/sandbox.js'

const CHINESE = /\p{Script=Han}/u
const RECORD = join(ROOT, 'tests/released/format-2/sampling.json')
const FILES = {
  'SKILL.md': '---\nname: Tides_\ndescription: Tides.\n---\nRead [this](gone.md).\n',
  'cases.yaml': JSON.stringify({
    cases: [
      { id: '潮汐查询一二三四五🌊', prompt: 'First?', should_trigger: true },
      { id: 'b', prompt: 'Second?', should_trigger: false },
      { id: 'c', should_trigger: 'perhaps' },
    ],
  }),
}

async function withSkill() {
  const sandbox = await sandboxed({ agents: [] })
  return { sandbox, folder: sandbox.writeSkill('tides', FILES) }
}

async function withRecord(change) {
  const sandbox = await sandboxed({ agents: [] })
  const record = { ...JSON.parse(readFileSync(RECORD, 'utf8')), checksum: undefined }
  change?.(record)
  const path = join(sandbox.root, 'record.json')
  writeFileSync(path, JSON.stringify({ ...record, checksum: hashOf(JSON.stringify(record)) }))
  expect(await skillwalk(sandbox, ['import', path])).toMatchObject({ status: 0 })
  const exported = async (format, language) =>
    (await skillwalk(sandbox, ['export', record.skill.name, '--format', format, '--lang', language])).stdout
  return { sandbox, path, exported }
}

const messagesIn = (value) =>
  typeof value === 'object' && value
    ? [...('message' in value ? [value] : []), ...Object.values(value).flatMap(messagesIn)]
    : []

test.each([
  [[], { LANG: 'zh_CN.UTF-8' }, '用法：'],
  [[], { LANG: 'zh_CN.UTF-8', LC_ALL: 'de_DE.UTF-8' }, 'Usage:'],
  [[], { LANG: 'zh_CN.UTF-8', SKILLWALK_LANG: 'en' }, 'Usage:'],
  [['--lang=zh-CN'], { SKILLWALK_LANG: 'en' }, '用法：'],
])('with %j and %j, the help opens with %s and fits 80 columns', async (flags, variables, opening) => {
  const { stdout } = await skillwalk({ env: { SKILLWALK_LANG: '', ...variables } }, [...flags, 'run', '--help'])
  expect(stdout.slice(0, opening.length)).toBe(opening)
  expect(stdout.split('\n').filter((line) => stringWidth(line) > 80)).toEqual([])
  if (CHINESE.test(opening)) expect(stdout).not.toMatch(/Options|Arguments|default|choices|\ufeff/)
})

test.each([
  [['--lang', 'fr'], {}, '--lang'],
  [[], { SKILLWALK_LANG: 'fr' }, 'SKILLWALK_LANG'],
])('a language that is unknown is refused: %j %j', async (flags, env, source) => {
  const { status, stderr } = await skillwalk({ env }, ['check', '.', ...flags])
  expect([status, stderr]).toEqual([2, expect.stringMatching(`^${source} is “fr”.*\\nUse en or zh-CN`)])
})

test.each([
  [['check'], 'usage.missing-argument', '<path>'],
  [['check', '.', '--fixx'], 'usage.unknown-option', '--fixx` 这个选项。\n是不是想输入 --fix？'],
  [['check', 'a', 'b'], 'usage.too-many-arguments', 'a, b'],
  [['cases', '.', '--format', 'csv'], 'usage.conflict', '`--format <format>` 不能和 `--json`'],
  [['run', '.', '--setup', 'x'], 'usage.bad-value', 'clean、mine'],
  [['run', '.', '--samples'], 'usage.missing-value', '--samples <n>'],
])(
  'the usage error of %j is told in Chinese, and given in English with its code',
  async ([name, ...rest], code, told) => {
    const { json, stderr } = await skillwalk({ env: {} }, [name, '--lang', 'zh-CN', '--json', ...rest])
    expect(json.error).toEqual({ code, message: expect.not.stringMatching(CHINESE), remedy: expect.any(String) })
    expect(stderr).toMatch(CHINESE)
    expect(stderr).toContain(told)
  },
)

test.each([
  [['check', '--json']],
  [['gate', '--json']],
  [['cases', '--json']],
  [['run', '--agent', 'claude', '--dry-run', '--json']],
  [['cases', '--format', 'csv']],
])('%j is the same in each language, with a code for each message', async (args) => {
  const { sandbox, folder } = await withSkill()
  const english = await skillwalk(sandbox, [...args, folder])
  expect((await skillwalk(sandbox, [...args, folder, '--lang', 'zh-CN'])).stdout).toBe(english.stdout)
  expect(english.stdout).not.toMatch(/"phrase"|^$/)
  const codes = messagesIn(english.json).map(({ code }) => code)
  expect([codes.length > 0, codes.filter((code) => !code || code === 'text')]).toEqual([args.includes('--json'), []])
})

test('a record for people takes its language and is known as ours, and one for programs stays English', async () => {
  const { sandbox, path, exported } = await withRecord()
  expect((await skillwalk(sandbox, ['import', path])).stdout).toBe('This record was already imported.\n')
  for (const format of ['json', 'csv', 'junit'])
    expect(await exported(format, 'zh-CN')).toBe(await exported(format, 'en'))
  const openings = {
    html: /<html lang="zh-CN">[^]*<h2>采样：\d{4} 年/,
    md: /^# .+ 的发布记录\n/,
    checklist: /> 打勾表示/,
  }
  for (const [format, opening] of Object.entries(openings)) {
    const [text, file] = [await exported(format, 'zh-CN'), join(sandbox.root, format)]
    // As PowerShell saves it.
    writeFileSync(file, `\ufeff${text}`, 'utf16le')
    expect([text, isExport('', text), isExport(file)]).toEqual([expect.stringMatching(opening), true, true])
  }
})

test.each([
  ['a.html', '<!doctype html>\n<html lang="en"><body><main>\n<header><p class="muted">Skillwalk record</p>'],
  ['a.md', '# Release record of a\n\n## Not ready\n\nOver all runs, when this was exported.'],
  ['ticks.md', '- [x] A\n\n> A tick is a pass.\n> Listed by Skillwalk from the skill’s case files.\n'],
  [
    'a.pdf',
    `%PDF-1.4\n<</Title <${Buffer.from('\ufeff潮汐：2026 年 1 月 2 日的走查', 'utf16le').swap16().toString('hex').toUpperCase()}>`,
  ],
])('%s, from the first release or printed in Chinese, is known as ours', (name, text) => {
  expect(isExport(name, text)).toBe(true)
})

test('a stored phrase survives a record, and one that cannot be said keeps its English', async () => {
  const halt = (message, phrase) => ({
    agent: null,
    problem: { message, remedy: 'None.', phrases: { message: phrase } },
  })
  const known = { code: 'usage.other', values: { message: 'abc' } }
  const { exported } = await withRecord(({ run }) => {
    run.halts = [
      halt('Replaced.', known),
      halt('Of a later release.', { code: 'not.known' }),
      halt('Of a later release, inside.', { code: 'usage.other', values: { message: { code: 'not.known' } } }),
      halt('Without its values.', { code: 'usage.other' }),
    ]
  })
  expect(await exported('md', 'zh-CN')).toContain(
    '> 无法理解该命令：abc\n\n> Of a later release.\n\n> Of a later release, inside.\n\n> Without its values.',
  )
  expect(
    JSON.parse(await exported('json', 'zh-CN'))
      .run.halts.slice(0, 2)
      .map(({ problem }) => problem),
  ).toEqual([
    {
      code: known.code,
      message: 'The command could not be understood: abc',
      remedy: 'None.',
      phrases: { message: known },
    },
    { code: 'text', message: 'Of a later release.', remedy: 'None.' },
  ])
})

test('columns line up with Chinese and emoji, and a cut line fits', async () => {
  const { sandbox, folder } = await withSkill()
  const { stdout } = await skillwalk(sandbox, ['cases', folder, '--lang', 'zh-CN'])
  const [first, second] = stdout.match(/^.*(?=First|Second)/gm).map((lead) => stringWidth(lead))
  expect(first).toBe(second)
  expect([4, 5, 6, 7].map((width) => clipped('潮汐👨‍👩‍👧a', width))).toEqual(['潮…', '潮汐…', '潮汐…', '潮汐👨‍👩‍👧a'])
})
