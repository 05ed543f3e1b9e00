import { XmlElement } from '@rgrove/parse-xml'

/** Each writer chooses its own prefixes, so names are compared without them. */
export const nameOf = ({ name }: XmlElement): string => name.slice(name.indexOf(':') + 1)

/** Deleted text, pronunciation guides, and the second copy of a shape that is there for older programs. */
const UNSEEN = new Set(['del', 'moveFrom', 'rPh', 'rt', 'Fallback'])

export function childrenOf(element: XmlElement | undefined, name?: string): XmlElement[] {
  return (element?.children ?? []).filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && (name ? nameOf(child) === name : !UNSEEN.has(nameOf(child))),
  )
}

export function childOf(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((parent, name) => childrenOf(parent, name)[0], element)
}

/** The outermost elements that have one of these names, in the document's order. */
export function allIn(element: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return childrenOf(element).flatMap((child) => (names.includes(nameOf(child)) ? [child] : allIn(child, ...names)))
}

/** An attribute that has a prefix, such as `r:id`. */
export function prefixed(element: XmlElement | undefined, name: string): string | undefined {
  return Object.entries(element?.attributes ?? {}).find(([key]) => key.endsWith(`:${name}`))?.[1]
}

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true'
