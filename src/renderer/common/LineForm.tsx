import { useState, type ReactNode } from 'react'
import { Button } from './Button'

interface Props {
  readonly label: string
  readonly action: string
  readonly initial?: string
  readonly autoFocus?: boolean
  readonly onSubmit: (value: string) => unknown
}

/** One line of text and the button that uses it. */
export function LineForm({ label, action, initial = '', autoFocus, onSubmit }: Props): ReactNode {
  const [value, setValue] = useState(initial)
  return (
    <form
      className="row line-form"
      onSubmit={(event) => {
        event.preventDefault()
        void onSubmit(value.trim())
      }}
    >
      <input
        className="field"
        aria-label={label}
        placeholder={label}
        autoFocus={autoFocus}
        value={value}
        onChange={({ target }) => setValue(target.value)}
      />
      <Button type="submit" disabled={!value.trim()}>
        {action}
      </Button>
    </form>
  )
}
