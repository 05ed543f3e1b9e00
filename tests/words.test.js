// The catalogues, and the lint in scripts/words that keeps every sentence in them.
import { IntlMessageFormat } from 'intl-messageformat'
import { describe, expect, test } from 'vitest'
import { catalogueOf, translationFaults } from '../scripts/words/catalogues.js'
import { strayText } from '../scripts/words/stray.js'
import { parse } from '../scripts/words/syntax.js'
import { unusedCodes, useFaults } from '../scripts/words/uses.js'
import { firstLanguage, languageOf } from '../src/domain/model/language'
import { EN } from '../src/messages/en'
import { pseudoOf } from '../src/messages/pseudo'
import { ZH_CN } from '../src/messages/zh-CN'

const formatOf = (message, language) => new IntlMessageFormat(message, language, undefined, { ignoreTag: true })

/** Sets of values that, between them, reach each branch of a message. */
function samplesOf(parts, chosen = {}) {
  const branches = parts.flatMap(({ value: name, options = {}, pluralType }) =>
    Object.entries(options).flatMap(([key, { value }]) => {
      const picked = !pluralType ? key : key === 'one' ? 1 : key === 'other' ? 7 : Number(key.slice(1))
      return samplesOf(value, { ...chosen, [name]: picked })
    }),
  )
  return [chosen, ...branches]
}

const namesIn = (parts) =>
  parts.flatMap(({ type, value, options = {} }) => [
    ...(type !== 0 && value ? [value] : []),
    ...Object.values(options).flatMap((branch) => namesIn(branch.value)),
  ])

/** Each entry in each of its forms. The values are the same in every language, and come from the English. */
function textsOf(catalogue, language) {
  return Object.entries(catalogue).flatMap(([code, message]) => {
    const format = formatOf(message, language)
    const given = Object.fromEntries(namesIn(formatOf(EN[code], 'en').getAst()).map((name) => [name, 3]))
    return samplesOf(format.getAst()).map((chosen) => [code, [format.format({ ...given, ...chosen })].flat().join('')])
  })
}

const withoutCode = (text) => text.replace(/`[^`]*`/g, '')
const codesWith = (texts, pattern) => [
  ...new Set(texts.flatMap(([code, text]) => (pattern.test(withoutCode(text)) ? [code] : []))),
]

describe('the catalogues', () => {
  const [english, chinese] = [textsOf(EN, 'en'), textsOf(ZH_CN, 'zh-CN')]

  test('every branch of every entry formats, in each language', () => {
    for (const texts of [english, chinese, textsOf(pseudoOf(EN), 'en-XA')])
      expect(codesWith(texts, /undefined|NaN|\{\w+, (plural|select|number)/)).toEqual([])
  })

  test('the pseudo-locale changes only the letters', () => {
    const bare = (texts) => texts.map(([code, text]) => [code, text.normalize('NFD').replace(/\p{M}/gu, '')])
    expect(bare(textsOf(pseudoOf(EN), 'en'))).toEqual(bare(english))
  })

  test('each language loads all of its files', () => {
    const files = import.meta.glob(['../src/messages/{en,zh-CN}/**/*.ts', '!**/index.ts'], { eager: true })
    for (const [language, catalogue] of Object.entries({ en: EN, 'zh-CN': ZH_CN })) {
      const own = Object.entries(files).filter(([path]) => path.includes(`/${language}/`))
      const codes = own.flatMap(([, file]) => Object.values(file).flatMap(Object.keys))
      expect(codes.filter((code) => !(code in catalogue))).toEqual([])
    }
  })

  test.each([
    ['用例', /案例|测试用例集/],
    ['基线', /基准/],
    ['你', /您/],
    ['发布检查', /闸门|门禁/],
    ['提示词', /提示语/],
    ['沙箱', /沙盒/],
    ['采样', /抽样|取样/],
    ['签核', /签署|签发/],
    ['按名称调用', /点名调用|显式调用/],
    ['头部信息', /前置元数据|前言/],
  ])('the Chinese says %s, and not %s', (_, rivals) => expect(codesWith(chinese, rivals)).toEqual([]))

  test('the Chinese says 代理 only for a network proxy', () => {
    expect(codesWith(chinese, /代理/).filter((code) => !/prox(y|ies)/i.test(EN[code]))).toEqual([])
  })

  // `gate` is also the name of a command and of a key.
  test.each([/\brevisions?\b/i, /\bheadless\b/i, /(?<!skillwalk |^ *)\bgate\b(?![.:]\S)/im, /\bstale\b/i])(
    'the English has no %s',
    (jargon) => expect(codesWith(english, jargon)).toEqual([]),
  )
})

describe('the lint', () => {
  const entriesOf = (entries) => catalogueOf([parse('catalogue.ts', `export const A = ${JSON.stringify(entries)}`)])
  const ENGLISH = entriesOf({
    'file.saved': 'Saved {name}.',
    'file.lost': 'The file is missing.',
    'file.lost.remedy': 'Restore {name}.',
  }).entries
  const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern))

  test.each([
    ['src/renderer/A.tsx', 'const a = () => <p>Saved</p>', [/A.tsx:1: “Saved”/]],
    ['src/renderer/A.tsx', 'const a = () => <p title="Saved" />', [/“Saved”/]],
    ['src/engine/a.ts', "const a = () => report('The file is missing.')", [/“The file is missing.”/]],
    ['src/engine/a.ts', 'const a = (name) => `${name} was not saved`', [/“was not saved”/]],
    ['src/engine/a.ts', "const a = '文件不存在'", [/“文件不存在”/]],
    ['src/renderer/A.tsx', `const a = () => <p className="row top">{say('file.lost')}</p>`, []],
    ['src/engine/a.ts', "const a = () => phrase('file.lost')", []],
    ['src/engine/a.ts', "// Not translated: a prompt.\nconst a = 'Reply with one word.'", []],
    ['src/engine/a.ts', "// Not translated: a prompt.\nconst a = 'Say yes.'\nconst b = 'Not saved.'", [/a.ts:3/]],
  ])('stray text in %s: %s', (path, source, faults) => expect(strayText(parse(path, source))).toEqual(like(...faults)))

  test.each([
    [{ a: '已保存 {name}。' }, []],
    [{}, [/a has no Chinese/]],
    [{ a: '已保存。' }, [/a leaves out \{name\}/]],
    [{ a: '已把 {name} 保存到 {folder}。' }, [/a has \{folder\}/]],
    [{ a: '{name} has been saved.' }, [/a is still English/]],
    [{ a: '已保存 {name}。', b: '多余' }, [/b has no English/]],
  ])('the translation %j', (chinese, faults) => {
    const [source, target] = [{ a: 'Saved {name}.' }, chinese].map((each) => entriesOf(each).entries)
    expect(translationFaults(source, target)).toEqual(like(...faults))
  })

  test('an entry that is not ICU, or whose code is taken', () => {
    const files = ["export const A = { a: 'Saved {name' }", "export const B = { b: 'One', b: 'Two' }"]
    const { faults } = catalogueOf(files.map((source) => parse('catalogue.ts', source)))
    expect(faults).toEqual(like(/a is not one string in ICU/, /b is also at/))
  })

  test.each([
    ["const a = (name) => say('file.saved', { name })", []],
    ["const a = () => say('file.saved')", [/file.saved needs \{name\}/]],
    ["const a = () => refusal('file.lost')", [/file.lost.remedy needs \{name\}/]],
    ['const a = () => <Said code="file.saved" values={{ path }} />', [/file.saved needs \{name\}/]],
    ["const a = say('file.lost')", [/before a language is chosen/]],
  ])('the values in %s', (source, faults) =>
    expect(useFaults(parse('a.tsx', source), ENGLISH)).toEqual(like(...faults)),
  )

  test('a code that nothing uses', () => {
    expect(unusedCodes([parse('a.ts', "problem('file.lost')")], ENGLISH)).toEqual(like(/nothing uses file.saved/))
    expect(unusedCodes([parse('a.ts', 'phrase(`file.${state}`)')], ENGLISH)).toEqual([])
  })
})

test.each([
  ['zh-CN', ['zh', 'zh-CN', 'zh_CN.UTF-8', 'zh-Hans', 'zh-Hans-CN', 'zh-TW', ' ZH-cn ']],
  ['en', ['en', 'en-GB', 'en_US.UTF-8']],
  ['en-XA', ['en-XA']],
  [null, ['', 'C', 'C.UTF-8', 'POSIX', 'ja-JP', 'zha', 'enm']],
])('%s is the language of %j', (language, tags) => expect(tags.map(languageOf)).toEqual(tags.map(() => language)))

test('the first language that Skillwalk speaks is chosen, and otherwise English', () => {
  expect([firstLanguage([undefined, 'ja-JP', 'zh-CN', 'en']), firstLanguage(['de', null])]).toEqual(['zh-CN', 'en'])
})
