import type { ComponentProps, ReactNode } from 'react'

interface Props extends ComponentProps<'button'> {
  /** The key that does the same. */
  readonly shortcut?: string | undefined
}

export function Button({ shortcut, className = '', children, ...rest }: Props): ReactNode {
  return (
    <button type="button" className={`button ${className}`} aria-keyshortcuts={shortcut} {...rest}>
      {children}
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
    </button>
  )
}
