import type { Loading } from '../domain/model/loading'
import type { Wording } from '../domain/model/phrase'
import type { Admission, PlaceId } from '../domain/model/place'
import type { Problem } from '../domain/model/problem'
import type { RequirementResult } from '../domain/model/requirement'
import type { ScriptResult, ScriptStatus } from '../domain/model/scripts'
import type { Finding, Fixable, Omitted } from '../domain/model/skill'
import type { JsonOption } from './output'

export interface Options extends JsonOption {
  readonly scripts?: boolean
  readonly allowNetwork?: boolean
  readonly links?: boolean
  readonly notes?: boolean
  readonly for?: readonly PlaceId[]
  readonly fix?: boolean
  readonly changed?: string
  /** The folder is a zip's temporary copy, so no result is kept for it. */
  readonly isCopy?: boolean
}

export interface ScriptsEntry extends Record<ScriptResult['status'], number> {
  readonly status: ScriptStatus
  readonly label: Wording
  readonly confined: boolean
  readonly probes: number
  readonly results: readonly ScriptResult[]
  readonly problems: readonly Problem[]
}

export interface Entry {
  readonly path: string
  readonly name: string
  readonly findings: readonly Finding[]
  readonly agents: readonly Loading[]
  readonly places: readonly Admission[]
  readonly leftOut: readonly Omitted[]
  /** With --fix: the findings that it fixed, and why it left a file as it was. */
  readonly fixed?: readonly Fixable[]
  readonly unfixed?: readonly Problem[]
  readonly scripts?: ScriptsEntry
  readonly requirements?: readonly RequirementResult[]
  readonly addresses?: readonly RequirementResult[]
}
