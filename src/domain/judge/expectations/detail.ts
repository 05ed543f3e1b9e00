import type { Lack } from '../../model/evidence'
import type { ExpectationKind } from '../../model/expectation'
import type { Wording } from '../../model/phrase'

/** What is wrong with an expectation as its author wrote it. */
export type ValueFault =
  | {
      readonly code:
        | 'path-outside'
        | 'path-not-plain'
        | 'not-about-file'
        | 'not-one-command'
        | 'needs-shell'
        | 'too-few-steps'
        | 'not-a-number'
        | 'repeated'
        | 'needs-no-trigger'
        | 'not-one-checker'
        | 'nothing-to-count'
        | 'no-tool-to-count'
        | 'bad-bounds'
        | 'too-few-skills'
        | 'not-a-mock-call'
    }
  | { readonly code: 'not-a-pattern'; readonly error: string }
  | { readonly code: 'timeout'; readonly most: number }
  | { readonly code: 'stray-line'; readonly line: string }
  | { readonly code: 'unknown-step'; readonly step: string; readonly actions: readonly string[] }

/** Something that a reply has beside its JSON. */
export type Drift = { readonly code: 'fence' } | { readonly code: 'preamble' | 'postscript'; readonly excerpt: string }

/** What in the evidence gave an expectation its result. */
export type Detail =
  | {
      readonly code: 'unfinished' | 'untested' | 'unseen' | 'not-pasted' | 'unticked' | 'void' | 'ticked' | 'crossed'
    }
  | {
      readonly code:
        'empty' | 'cut' | 'absent' | 'no-match' | 'no-json' | 'json-unread' | 'only-json' | 'valid' | 'field-missing'
    }
  | {
      readonly code:
        | 'command-failed'
        | 'exit-hidden'
        | 'no-result'
        | 'call-killed'
        | 'call-refused'
        | 'not-started'
        | 'not-called'
        | 'loaded'
        | 'load-refused'
        | 'not-loaded'
        | 'not-offered'
    }
  | { readonly code: 'restricted'; readonly call: string; readonly isCommand: boolean }
  | { readonly code: 'found' | 'says'; readonly excerpt: string }
  | { readonly code: 'drift'; readonly drift: readonly Drift[] }
  | { readonly code: 'field'; readonly json: string }
  | { readonly code: 'items-have'; readonly items: number }
  | { readonly code: 'items-lack'; readonly lacking: number; readonly items: number }
  | { readonly code: 'invalid'; readonly misses: Wording }
  | { readonly code: 'seconds' | 'wait-unknown' | 'api-waited' | 'tokens' | 'tool-calls'; readonly used: number }
  | { readonly code: 'ran' | 'called'; readonly summary: string }
  | { readonly code: 'call-failed'; readonly exitCode: number; readonly said: string }
  | ({ readonly code: 'lack' } & Lack)
  | { readonly code: 'unprepared'; readonly keys: readonly string[] }
  | { readonly code: 'step'; readonly step: string; readonly detail: Detail }
  | { readonly code: 'order' | 'load-order'; readonly steps: readonly string[] }
  | { readonly code: 'loaded-together' | 'no-such-call' }
  | { readonly code: 'mock-received'; readonly call: string }
  | { readonly code: 'other-arguments'; readonly count: number; readonly call: string }
  | {
      readonly code: 'matches-counted' | 'questions-counted' | 'calls-counted' | 'calls-unsure'
      readonly count: number
    }
  | { readonly code: 'questions-asked'; readonly count: number; readonly asked: number }
  | { readonly code: 'shielded'; readonly call: string; readonly isCommand: boolean }
  | { readonly code: 'fault'; readonly kind: ExpectationKind; readonly fault: ValueFault }
  /** As the engine stored it. */
  | { readonly code: 'tested'; readonly text: Wording }
