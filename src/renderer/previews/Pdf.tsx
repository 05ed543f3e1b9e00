import { getDocument, GlobalWorkerOptions } from 'pdfjs-dist/legacy/build/pdf.mjs'
import worker from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import { causeOf } from '../../messages/problem'
import { say, words } from '../../messages/say'
import { fetchBytes } from './addresses'

GlobalWorkerOptions.workerSrc = worker

const MOST_PAGES = 30
const LONGER_SIDE = 1600

/** Pages are drawn as pictures, so no script, link or form in the file is live. */
export default function Pdf({ address, isSmall }: { readonly address: string; readonly isSmall: boolean }): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const [remark, setRemark] = useState<Wording>('')
  useEffect(() => {
    const pages = box.current
    const most = isSmall ? 1 : MOST_PAGES
    let task: ReturnType<typeof getDocument> | undefined
    let isWanted = true
    async function draw(): Promise<void> {
      const data = await fetchBytes(address)
      if (!isWanted) return
      const at = (folder: string): string => new URL(`/pdf/${folder}/`, location.href).href
      task = getDocument({ data, cMapUrl: at('cmaps'), standardFontDataUrl: at('standard_fonts'), useWasm: false })
      const pdf = await task.promise
      if (pdf.numPages > most) setRemark(phrase('preview.pdf.partial', { count: most, of: pdf.numPages }))
      for (let number = 1; number <= Math.min(most, pdf.numPages); number++) {
        const page = await pdf.getPage(number)
        const { width, height } = page.getViewport({ scale: 1 })
        const viewport = page.getViewport({ scale: LONGER_SIDE / Math.max(width, height) })
        const canvas = Object.assign(document.createElement('canvas'), {
          width: viewport.width,
          height: viewport.height,
          role: 'img',
          ariaLabel: say('preview.pdf.page', { number }),
        })
        await page.render({ canvas, viewport }).promise
        if (isWanted) pages?.append(canvas)
      }
    }
    draw().catch((error: unknown) => isWanted && setRemark(phrase('preview.pdf.failed', { cause: causeOf(error) })))
    return () => {
      isWanted = false
      pages?.replaceChildren()
      void task?.destroy()
    }
  }, [address, isSmall])
  return (
    <>
      <div className="pages stack" ref={box} />
      {remark && <p className="unshown">{words(remark)}</p>}
    </>
  )
}
