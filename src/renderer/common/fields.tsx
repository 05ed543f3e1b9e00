import type { ComponentProps, ReactNode } from 'react'

interface Labelled<Value> {
  readonly label: ReactNode
  readonly value: Value
  readonly onChange: (value: Value) => void
}

type Input = Omit<ComponentProps<'input'>, 'value' | 'onChange'>

export function TextField({ label, value, onChange, ...rest }: Labelled<string> & Input): ReactNode {
  return (
    <label className="stack labelled grow">
      <span className="caption">{label}</span>
      <input
        className="field"
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        {...rest}
      />
    </label>
  )
}

/** Null while it is empty. */
export function NumberField({ value, onChange, ...rest }: Labelled<number | null> & Input): ReactNode {
  const change = (text: string): void => onChange(text === '' ? null : Number(text))
  return <TextField type="number" min={1} value={String(value ?? '')} onChange={change} {...rest} />
}

export function Toggle({ label, value, onChange, about }: Labelled<boolean> & { readonly about: string }): ReactNode {
  return (
    <label className="row top toggle">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      <span className="grow">
        {label} <span className="muted">{about}</span>
      </span>
    </label>
  )
}
