import Ajv from 'ajv'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { EXPECTATION_KINDS } from '../../../src/domain/model/expectation'
import { TOP_KEYS } from '../../../src/engine/cases/formats/structured'
import { OWN_KEYS } from '../../../src/engine/cases/keys'
import { readFiles } from '../../support/cases.js'
import { ROOT } from '../../support/sandbox.js'

const read = (path) => readFileSync(join(ROOT, path), 'utf8')
const schema = JSON.parse(read('resources/schemas/cases.schema.json'))
const validate = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(schema)
const documented = /```yaml\n([^]*?)```/.exec(read('docs/case-files.md'))[1]

test('the schema has the reader’s keys, and the manual has each expectation', () => {
  expect(Object.keys(schema.definitions.case.properties).sort()).toEqual(OWN_KEYS.toSorted())
  expect(Object.keys(schema.anyOf[1].properties).sort()).toEqual(TOP_KEYS.toSorted())
  expect(EXPECTATION_KINDS.filter((kind) => !read('docs/expectations.md').includes(`\`${kind}`))).toEqual([])
})

test('the manual’s example and the example skills are valid, to the schema and to the reader', () => {
  for (const text of [documented, ...globSync('resources/examples/*/cases.yaml', { cwd: ROOT }).map(read)]) {
    expect([validate(parse(text)), validate.errors]).toEqual([true, null])
  }
  expect(readFiles({ 'cases.yaml': documented, 'tests/files/log.csv': '1' })).toMatchObject({
    cases: [{ id: 'launch-window' }],
    problems: [],
  })
})

test.each(['- {prompt: A, contians: x}', '- {id: a}', '- {prompt: A, max_tokens: lots}', '{cases: [], timeout: 30}'])(
  '%s is not valid',
  (text) => {
    expect(validate(parse(text))).toBe(false)
  },
)
