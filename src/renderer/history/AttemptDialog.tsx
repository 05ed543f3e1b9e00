import { useState, type ReactNode } from 'react'
import { verdictOfAttempt } from '../../domain/results/digest'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { StoredAttempt } from './StoredAttempt'

export function AttemptDialog({ attemptIds }: { readonly attemptIds: readonly string[] }): ReactNode {
  const attempts =
    useAnswer(['readAttempt', attemptIds], () => Promise.all(attemptIds.map((id) => engine.readAttempt(id)))) ?? []
  const choices = attempts.map((attempt, index) => ({
    id: attempt.id,
    name: `Attempt ${index + 1}${attempt.sample ? `: sample ${attempt.sample}` : ''}`,
    verdict: verdictOfAttempt(attempt),
  }))
  const [chosen, onChoose] = useState('')
  // What went wrong is what the tester came to see. It stays on screen when they give it another verdict.
  const first = choices.findLast(({ verdict }) => verdict === 'fail') ?? choices[0]
  if (!chosen && first) onChoose(first.id)
  const attempt = attempts.find(({ id }) => id === chosen)
  return attempt && <StoredAttempt {...{ attempt, choices, chosen, onChoose }} />
}
