import { Dialog as Radix } from 'radix-ui'
import type { MouseEvent, ReactNode } from 'react'
import { setStore } from '../store'

export function closeDialog(): void {
  setStore({ dialog: null })
}

// Radix would close on `pointerdown`, which does not tell a click from the second half of a double click.
function closeOnBackdrop(event: MouseEvent): void {
  if (event.target !== event.currentTarget || event.button !== 0) return
  event.preventDefault()
  closeDialog()
}

interface ModalProps extends Radix.DialogContentProps {
  /** A click beside it does not close it. */
  readonly ignoresBackdrop?: boolean
}

/** A dialog that lays out its own title. */
export function Modal({ className = '', ignoresBackdrop, ...rest }: ModalProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={closeDialog}>
      <Radix.Portal>
        <Radix.Overlay className="overlay" onMouseDown={ignoresBackdrop ? undefined : closeOnBackdrop}>
          <Radix.Content
            className={`dialog ${className}`}
            aria-describedby={undefined}
            onPointerDownOutside={(event) => event.preventDefault()}
            {...rest}
          />
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  )
}

export function Dialog({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <Modal>
      <Radix.Title>{title}</Radix.Title>
      {children}
    </Modal>
  )
}
