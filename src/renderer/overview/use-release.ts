import type { ReleaseView } from '../../domain/contract'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'

export function useRelease(): ReleaseView | undefined {
  return useAnswer(['readRelease'], () => engine.readRelease())
}
