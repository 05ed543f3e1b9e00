import { Fragment, type ReactNode } from 'react'
import type { Wording } from '../../domain/model/phrase'
import { quotable, spansOf } from '../../messages/code-spans'
import { partsOf, type Code } from '../../messages/say'

/** A message, with what it puts in backticks set as code. */
export function Prose({ text }: { readonly text: Wording }): ReactNode {
  return spansOf(text).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))
}

/** A whole sentence of the catalogue, whose values may be elements: a key, a link or a button. */
export function Said({ code, values }: { readonly code: Code; readonly values?: object }): ReactNode {
  return partsOf(code, quotable(code, values)).map((part, index) => (
    <Fragment key={index}>{typeof part === 'string' ? <Prose text={part} /> : (part as ReactNode)}</Fragment>
  ))
}
