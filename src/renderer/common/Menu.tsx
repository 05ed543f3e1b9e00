import { ChevronDown } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { useRef, useState, type ReactNode } from 'react'
import { Button } from './Button'

interface Props {
  readonly label: string
  readonly className?: string
  readonly about?: ReactNode
  readonly items: Readonly<Record<string, () => unknown>>
}

export function Menu({ label, className = '', about, items }: Props): ReactNode {
  // After the mouse, focus left on the trigger would take the Enter that is meant to save a review.
  const byPointer = useRef(false)
  const trigger = useRef<HTMLButtonElement>(null)
  const [isOpen, setOpen] = useState(false)
  return (
    <DropdownMenu.Root modal={false} open={isOpen} onOpenChange={setOpen}>
      <DropdownMenu.Trigger
        asChild
        ref={trigger}
        // Radix would toggle here, and so twice in a double click.
        onPointerDown={(event) => {
          event.preventDefault()
          byPointer.current = true
        }}
        onClick={() => setOpen(!isOpen)}
        onKeyDown={() => (byPointer.current = false)}
      >
        <Button className={className}>
          <span className="ellipsis">{label}</span>
          <ChevronDown />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          sideOffset={5}
          collisionPadding={10}
          align="start"
          onPointerDownOutside={(event) =>
            event.target instanceof Node && trigger.current?.contains(event.target) && event.preventDefault()
          }
          onCloseAutoFocus={(event) => byPointer.current && event.preventDefault()}
        >
          {about && <DropdownMenu.Label className="about">{about}</DropdownMenu.Label>}
          {Object.entries(items).map(([text, onSelect]) => (
            <DropdownMenu.Item key={text} onSelect={() => void onSelect()}>
              {text}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
