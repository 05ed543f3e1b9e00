import type { Problem } from './problem'
import type { ScriptTry } from './scripts'

export const SCRIPT_CASE_FILES = ['tests/scripts.yaml', 'tests/scripts.yml'] as const
export const SCRIPT_CHECK_KINDS = ['stdout', 'stderr', 'json', 'file', 'file-text', 'no-file'] as const

/** One thing that a script case expects, beside its exit code. */
export interface ScriptCheck {
  readonly kind: (typeof SCRIPT_CHECK_KINDS)[number]
  /** A path into stdout's JSON, or a file's name. */
  readonly at: string
  /** What is contained, or the value as JSON. */
  readonly text: string
}

export interface ScriptInput {
  readonly script: string
  readonly args: readonly string[]
  readonly stdin: string
  readonly fixtures: readonly string[]
}

/** The part of a script case that the app edits. */
export interface ScriptDraft extends ScriptInput {
  readonly name: string
  readonly exitCode: number | 'nonzero'
  readonly checks: readonly ScriptCheck[]
}

export interface ScriptCasePlace {
  readonly file: (typeof SCRIPT_CASE_FILES)[number]
  readonly index: number
  /** Tells whether the case is still as the tester saw it. */
  readonly stamp: string
}

export interface ListedScriptCase {
  readonly place: ScriptCasePlace
  /** As its result names it. */
  readonly title: string
  readonly draft: ScriptDraft
}

export interface ScriptTrial extends ScriptTry {
  /** What the confinement or this machine kept it from. */
  readonly problem: Problem | null
  /** What a case could expect of it. */
  readonly offers: readonly ScriptCheck[]
}
