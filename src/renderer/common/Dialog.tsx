import { Dialog as Radix } from 'radix-ui'
import type { ReactNode } from 'react'
import { setStore } from '../store'

export function closeDialog(): void {
  setStore({ dialog: null })
}

export function Dialog({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <Radix.Root open onOpenChange={closeDialog}>
      <Radix.Portal>
        <Radix.Overlay className="overlay">
          <Radix.Content className="dialog" aria-describedby={undefined}>
            <Radix.Title>{title}</Radix.Title>
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  )
}
