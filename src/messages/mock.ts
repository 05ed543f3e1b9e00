import { callText } from '../domain/judge/expectations/mock-calls'
import type { MockCall } from '../domain/model/mocks'
import type { Problem } from '../domain/model/problem'
import { problem, type Values } from './phrase'
import { say } from './say'

function valuesOf(call: MockCall): Values {
  const { name, answer, fixture, takes } = call
  return { name, answer, call: callText(call), fixture, takes, hasFixture: Boolean(fixture), hasTakes: Boolean(takes) }
}

export function unansweredText(call: MockCall): Problem {
  return problem(call.answer === 'bypassed' ? 'reason.mock-bypassed' : 'reason.mock-missing', valuesOf(call))
}

export const mockStepText = (call: MockCall): string => say('mock.step', valuesOf(call))

/** Empty where no fixture is near. */
export const mockSourceText = (call: MockCall): string => (call.fixture ? say('mock.step.from', valuesOf(call)) : '')
