import { caseKey, type Case } from '../model/case'
import { keyOf } from '../model/key'
import type { Wording } from '../model/phrase'
import { isSameContent, type OpenSkill, type Revision } from '../model/skill'
import type { Digest } from '../results/digest'
import type { RunListing } from '../results/listing'

export interface Waiver {
  readonly id: string
  /** The blocker when it was waived. Format 1 and an imported record have it as plain text. */
  readonly message: Wording
  readonly reason: string
  /** The attempts, findings and missing results that it was given for. */
  readonly covers: readonly string[]
}

export interface SignOff {
  readonly id: string
  readonly revision: Revision
  readonly tester: string
  readonly note: string
  readonly waivers: readonly Waiver[]
  readonly createdAt: string
  /** One from a review file holds only for the cases that it was saved with. */
  readonly cases?: string
}

export function casesKey(cases: readonly Case[]): string {
  return keyOf(cases.map(caseKey).sort())
}

export function isSignOffOf(signOff: SignOff, { revision, cases }: Pick<OpenSkill, 'revision' | 'cases'>): boolean {
  if (!revision || !isSameContent(signOff.revision, revision)) return false
  return signOff.cases === undefined || signOff.cases === casesKey(cases)
}

/** What is left of a deleted run. */
export interface Deletion {
  readonly id: string
  readonly run: Pick<RunListing, 'id' | 'kind' | 'startedAt' | 'agents' | 'revision' | 'attempts'>
  /** The failures that went with it. */
  readonly failures: readonly Loss[]
  readonly reason: string
  readonly tester: string
  readonly createdAt: string
}

/** A run's failed attempts at one case on one target. A low score that blocks the release counts as one. */
export interface Loss extends Pick<Digest, 'runId' | 'prompt' | 'target' | 'caseKey' | 'revision'> {
  readonly failed: number
  /** When the run was deleted. */
  readonly wasCurrent: boolean
}

/** The names under which a waiver keeps what it covers. They are stored, so they never change. */
export const COVERS = {
  attempt: (id: string) => `attempt ${id}`,
  /** `where` is a target's key, an agent, `any`, `review`, or `unjudged` for a current attempt that has no verdict from a tester. */
  gap: (caseId: string, where: string, caseKey = '') => `gap ${keyOf(caseId)} ${where} ${caseKey}`,
  /** By a message's codes and the texts that it quotes. Digits are left out, so a line that is added above changes nothing. */
  message: (file: string, codes: readonly string[], texts: readonly string[]) =>
    `message ${keyOf(file, codes, texts.map((text) => text.replace(/\d+/g, '')).sort())}`,
  /** All that format 1 kept of a finding or a case-file fault. `kind` is a rule or a code, and `subject` a quoted text or empty. */
  formerFault: (file: string, line: number, kind: string, subject: string) =>
    `fault ${keyOf(file, line, kind, subject)}`,
  other: (...facts: unknown[]) => `other ${keyOf(...facts)}`,
}
