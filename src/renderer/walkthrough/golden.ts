import { engine } from '../connection'
import { act, showDone } from '../store'

export function makeGolden(attemptId: string, note: string): Promise<boolean> {
  return act(() =>
    engine.makeGolden(attemptId, note).then(() => showDone('It is a golden case now, and is in every run')),
  )
}
