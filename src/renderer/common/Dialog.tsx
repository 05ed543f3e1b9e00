import { Dialog as Radix } from 'radix-ui'
import type { ReactNode } from 'react'
import { setStore } from '../store'

export function closeDialog(): void {
  setStore({ dialog: null })
}

/** A dialog that lays out its own title. */
export function Modal({ className = '', ...rest }: Radix.DialogContentProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={closeDialog}>
      <Radix.Portal>
        <Radix.Overlay className="overlay">
          <Radix.Content className={`dialog ${className}`} aria-describedby={undefined} {...rest} />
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
