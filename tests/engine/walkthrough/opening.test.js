import { expect, test } from 'vitest'
import { Opening } from '../../../src/engine/walkthrough/opening'

function open(isReady) {
  const typed = []
  const terminal = { takesPaste: false, printed: 0, write: (keys) => typed.push(keys) }
  const opening = new Opening({ keys: ['paste', 'enter'], isReady }, terminal, 300)
  const at = (...times) => (times.forEach((now) => opening.advance(now)), [...typed])
  return { terminal, opening, at }
}

test('nothing is typed until the agent reads keys and is past its own questions', () => {
  let isReady = false
  const { terminal, opening, at } = open(() => isReady)
  expect(at(0, 9000)).toEqual([])
  terminal.takesPaste = true
  expect([at(9050), opening.isTyping]).toEqual([[], false])
  isReady = true
  expect([at(9100), opening.isTyping]).toEqual([['paste'], true])
})

test('the Enter waits until the paste is drawn, and nothing is typed twice', () => {
  const { terminal, opening, at } = open()
  terminal.takesPaste = true
  expect(at(0, 2000)).toEqual(['paste'])
  terminal.printed += 5
  expect(at(2050, 2300)).toEqual(['paste'])
  expect([at(2350, 9000, 20_000), opening.isTyping]).toEqual([['paste', 'enter'], false])
})

test('an agent that draws nothing still gets its Enter', () => {
  const { terminal, at } = open()
  terminal.takesPaste = true
  expect(at(0, 3050, 3350)).toEqual(['paste', 'enter'])
})
