import type { TextFile } from '../skills/source'

export type Language = 'python' | 'javascript' | 'typescript' | 'shell' | 'other'

export type Parse =
  | { readonly result: 'ok' }
  | { readonly result: 'no-parser'; readonly parser: string }
  | { readonly result: 'fault'; readonly parser: string; readonly line: number; readonly message: string }

export interface Script extends TextFile {
  readonly language: Language
  readonly parse: Parse
}
