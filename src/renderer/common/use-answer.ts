import { useEffect, useState } from 'react'
import { showProblem } from '../store'

/** The answer to a call, asked again whenever `ask` changes. The last answer stands until the next arrives. */
export function useAnswer<Answer>(ask: () => Promise<Answer>): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>()
  useEffect(() => {
    let isWanted = true
    ask().then((value) => isWanted && setAnswer(value), showProblem)
    return () => {
      isWanted = false
    }
  }, [ask])
  return answer
}
