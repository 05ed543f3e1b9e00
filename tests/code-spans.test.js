import { expect, test } from 'vitest'
import { spansOf } from '../src/messages/code-spans'
import { phrase, sentences } from '../src/messages/phrase'

const command = 'echo `date` > `a'
const missing = phrase('script-run.command-missing', { command, cause: 'Install `jq`.' })

test('a quoted command keeps its own backticks, and other values may still quote', () => {
  expect(spansOf(missing)).toEqual(['', command, ' was not run: Install ', 'jq', '.'])
})

test('the same holds for a sentence within another', () => {
  expect(spansOf(sentences('First.', missing))).toEqual(['First. ', command, ' was not run: Install ', 'jq', '.'])
})
