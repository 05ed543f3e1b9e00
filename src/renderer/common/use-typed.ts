import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'

const useTexts = create<Readonly<Record<string, string>>>()(
  persist(() => ({}), { name: 'typed', storage: createJSONStorage(() => sessionStorage) }),
)

type Change = string | ((text: string) => string)

/** Text that is not sent yet, kept under its key. It outlasts its box, and a reload. */
export function useTyped(key: string): [text: string, setText: (change: Change) => void] {
  const setText = (change: Change): void =>
    void useTexts.setState(({ [key]: before = '', ...others }) => {
      const text = typeof change === 'string' ? change : change(before)
      return text ? { ...others, [key]: text } : others
    }, true)
  return [useTexts((texts) => texts[key] ?? ''), setText]
}
