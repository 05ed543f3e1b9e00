import type { EN } from './en'

export type Code = keyof typeof EN
export type Catalogue = Readonly<Record<Code, string>>
