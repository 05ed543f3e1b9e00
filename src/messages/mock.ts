import { callText } from '../domain/judge/expectations/mock-calls'
import type { AgentId } from '../domain/model/agent'
import { mockedIn, type MockCall } from '../domain/model/mocks'
import { isPhrase } from '../domain/model/phrase'
import type { Problem } from '../domain/model/problem'
import type { OpenSkill } from '../domain/model/skill'
import { problem, type Values } from './phrase'
import { say } from './say'

function valuesOf(call: MockCall): Values {
  const { name, answer, fixture, takes } = call
  return { name, answer, call: callText(call), fixture, takes, hasFixture: Boolean(fixture), hasTakes: Boolean(takes) }
}

export function unansweredText(call: MockCall): Problem {
  return problem(call.answer === 'bypassed' ? 'reason.mock-bypassed' : 'reason.mock-missing', valuesOf(call))
}

/** What to tell a tester before these agents start. */
export function mockNotices(
  { cases, caseProblems }: Pick<OpenSkill, 'cases' | 'caseProblems'>,
  agents: readonly AgentId[],
): Problem[] {
  const broken = cases.flatMap(({ mocks }) => mocks?.fault ?? [])
  const files = caseProblems.flatMap(({ file, message }) =>
    isPhrase(message) && message.phrase === 'mock.played' ? file : [],
  )
  const hasMocks = mockedIn(cases) !== undefined
  return [
    ...(broken.length > 0 ? [problem('mock.some-broken', { count: broken.length, fault: broken[0] })] : []),
    ...(files.length > 0 ? [problem('mock.some-played', { files })] : []),
    ...(hasMocks && agents.includes('custom') ? [problem('mock.no-custom-agent')] : []),
    ...(hasMocks && agents.includes('manual') ? [problem('mock.by-hand')] : []),
  ]
}

export const mockStepText = (call: MockCall): string => say('mock.step', valuesOf(call))

/** Empty where no fixture is near. */
export const mockSourceText = (call: MockCall): string => (call.fixture ? say('mock.step.from', valuesOf(call)) : '')
