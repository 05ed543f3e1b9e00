import { useState, type ReactNode } from 'react'
import { verdictOfAttempt } from '../../domain/results/digest'
import { say } from '../../messages/say'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { StoredAttempt } from './StoredAttempt'

export function AttemptDialog({ attemptIds }: { readonly attemptIds: readonly string[] }): ReactNode {
  const attempts =
    useAnswer(['readAttempt', attemptIds], () => Promise.all(attemptIds.map((id) => engine.readAttempt(id)))) ?? []
  const choices = attempts.map((attempt, index) => ({
    id: attempt.id,
    name: attempt.sample
      ? say('history.attempt.sample', { number: index + 1, sample: attempt.sample })
      : say('history.attempt.name', { number: index + 1 }),
    verdict: verdictOfAttempt(attempt),
  }))
  const [chosen, onChoose] = useState('')
  // Show a failed attempt first. It stays on screen when the tester gives it another verdict.
  const first = choices.findLast(({ verdict }) => verdict === 'fail') ?? choices[0]
  if (!chosen && first) onChoose(first.id)
  const attempt = attempts.find(({ id }) => id === chosen)
  return attempt && <StoredAttempt {...{ attempt, choices, chosen, onChoose }} />
}
