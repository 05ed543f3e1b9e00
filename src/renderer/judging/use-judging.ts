import type { Judging } from '../../domain/contract'
import { useStore } from '../store'

export function useJudging(runId: string): Judging | undefined {
  return useStore((store) => store.engine?.judgings.find((each) => each.runId === runId))
}
