import * as fc from 'fast-check'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fieldsOf } from '../../src/domain/judge/case-fields'
import { readCases } from '../../src/engine/cases'
import { tidied } from '../../src/engine/cases/edit'
import { CaseEditor } from '../../src/engine/cases/editor'
import { tempSkill } from './skills.js'
import { worded } from './words.js'

export const readFiles = (files) => worded(readCases(tempSkill(files), 'tides'))
export const brief = ({ cases }) => cases.map(({ expect, prompt }) => [expect, prompt])

/** A skill with these files, and the edits that the Cases screen makes. A case is named by its place in the list. */
export function editable(files) {
  const folder = tempSkill(files)
  const editor = new CaseEditor(folder)
  const read = () => worded(readCases(folder, 'tides'))
  const apply = (make) => editor.apply('tides', 'the change', make)
  const at = (edit, index) => edit.find(edit.cases.at(index).id)
  return {
    ...{ folder, editor, read, apply },
    text: (path = Object.keys(files)[0]) => readFileSync(join(folder, path), 'utf8'),
    add: (...cases) => apply((edit) => edit.add(cases.map(tidied))),
    change: (index, change, mayMove = false) =>
      apply((edit) => edit.replace(at(edit, index), tidied({ ...fieldsOf(at(edit, index)), ...change }), mayMove)),
    relabel: (label, indexes) =>
      apply((edit) =>
        edit.relabel(
          (indexes ?? [...edit.cases.keys()]).map((index) => at(edit, index)),
          label,
        ),
      ),
    remove: (index) => apply((edit) => edit.remove(at(edit, index))),
    move: (from, to) => apply((edit) => edit.move(at(edit, from), at(edit, to))),
  }
}

/** Pieces that mean something in one format or another. */
const PIECES = [
  ...[
    'tide',
    '退潮',
    '🌊',
    ' ',
    '\n',
    '\t',
    '"',
    '“',
    '”',
    "'",
    ',',
    ';',
    '，',
    '|',
    '\\',
    '(should fail)',
    '用户说：',
  ],
  ...['# ', ' #', '- ', '[ ]', ': ', '`', '1.0', '007', 'null', 'true', '=A1', '@', '---', '{', '["a"]', '<br>', '*'],
]
export const anyText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join('').trim())
  .filter(Boolean)
export const anyExpect = fc.constantFrom('trigger', 'no-trigger', 'unspecified')
const few = (item) => fc.array(item, { maxLength: 2 })
const of = (kind, value) => fc.record({ kind: fc.constant(kind), value })

export const anyExpectations = (kinds) =>
  fc.uniqueArray(
    fc
      .oneof(
        ...['contains', 'not_contains', 'answer', 'checklist'].map((kind) => of(kind, anyText)),
        ...['matches', 'not_matches'].map((kind) => of(kind, fc.constantFrom('\\d+:\\d+', '/^high.*$/m', '潮[汐水]'))),
        ...['tool_used', 'tool_not_used'].map((kind) => of(kind, fc.constantFrom('Read', 'scripts/tides.py'))),
        ...['max_seconds', 'max_tokens', 'max_tool_calls'].map((kind) => of(kind, fc.constantFrom('0', '2.5', '900'))),
        of('tool_order', fc.constant('Read > tides.py')),
        of('file_exists', fc.constant('out/*.png')),
        of('file_not_exists', fc.constant('**/*.tmp')),
        of('file_unchanged', fc.constant('src/')),
        of('skill_order', fc.constant('tides > moon')),
        of('tool_count', fc.constantFrom('tool: Read\nexactly: 2', 'tool: tides.py\nat_least: 2\nat_most: 3')),
        of('reply_count', fc.constantFrom('pattern: /^\\d\\./m\nexactly: 5', 'pattern: 潮\nexactly: 0')),
        of('file_contains', fc.constant('a.md: x: y')),
        of('command_passes', fc.constant('node "a b.js"\nprints: 1')),
        of('page_works', fc.constant('open: a.html\nclick: #b')),
        of('fields', fc.constant('tides[].height')),
        of('json', fc.constant('true')),
        of('schema', fc.constant('{"type":"object","required":["a"],"minProperties":1}')),
      )
      .filter(({ kind }) => !kinds || kinds.includes(kind)),
    { maxLength: 4, selector: ({ kind }) => (kind === 'checklist' ? Symbol() : kind) },
  )

export const ANY_FIELDS = {
  ...{ prompt: anyText, expect: anyExpect, title: anyText, expectedResult: anyText, note: anyText },
  ...{ tags: few(anyText), timeout: fc.integer({ min: 1, max: 900 }), followUps: few(anyText) },
  expectations: anyExpectations(),
  rubric: fc.constant([{ name: '结构', about: 'Why', anchors: ['None', '', '', '', 'All: yes'] }]),
}
