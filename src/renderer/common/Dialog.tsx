import { Dialog as Radix } from 'radix-ui'
import type { MouseEvent, ReactNode } from 'react'
import { setStore } from '../store'

export function closeDialog(): void {
  setStore({ dialog: null })
}

// Radix would close on `pointerdown`, which does not tell a click from the second half of a double click.
function closeOnBackdrop(event: MouseEvent, close: () => void): void {
  if (event.target !== event.currentTarget || event.button !== 0) return
  event.preventDefault()
  close()
}

interface ModalProps extends Radix.DialogContentProps {
  /** A click beside it does not close it. */
  readonly ignoresBackdrop?: boolean
  readonly onClose?: () => void
}

/** A dialog that lays out its own title. */
export function Modal({ className = '', ignoresBackdrop, onClose = closeDialog, ...rest }: ModalProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay
          className="overlay"
          onMouseDown={ignoresBackdrop ? undefined : (event) => closeOnBackdrop(event, onClose)}
        >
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

export function Dialog({ title, children, ...rest }: ModalProps & { readonly title: string }): ReactNode {
  return (
    <Modal {...rest}>
      <Radix.Title>{title}</Radix.Title>
      {children}
    </Modal>
  )
}
