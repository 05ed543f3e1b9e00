import { namesOf, type ColumnName } from '../model/column'
import type { AgentReport } from './agent-report'
import type { Remark } from './remarks'

/** What holds for every model of an agent is said once. */
export function namedRemarks(reports: readonly AgentReport[]): { kind: Remark; name: ColumnName }[] {
  return [...new Set(reports.flatMap(({ remarks }) => remarks))].flatMap((kind) =>
    namesOf(reports, ({ remarks }) => remarks.includes(kind)).map((name) => ({ kind, name })),
  )
}
