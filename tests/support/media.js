// The smallest files of their kinds that a browser will show.
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
)

/** One second of silence. */
export function wav() {
  const header = Buffer.from('RIFF....WAVEfmt ....................data....')
  for (const [at, value] of [
    [4, 8036],
    [16, 16],
    [20, 0x10001],
    [24, 8000],
    [28, 8000],
    [32, 0x80001],
    [40, 8000],
  ])
    header.writeUInt32LE(value, at)
  return Buffer.concat([header, Buffer.alloc(8000, 128)])
}

/** A black page with a line of white text. A reader rebuilds the table of offsets that it lacks. */
export function pdf() {
  const drawing = '0 0 200 100 re f 1 g BT /F 24 Tf 20 40 Td (Low water) Tj ET'
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 100]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>',
    `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
  ]
  return `%PDF-1.4\n${objects.map((body, index) => `${index + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer\n<</Root 1 0 R>>\n%%EOF\n`
}

/** Recorded by the page itself, 64 pixels wide. */
export async function webm(page) {
  const bytes = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 48 })
    const pen = canvas.getContext('2d')
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm;codecs=vp8' })
    const parts = []
    recorder.ondataavailable = ({ data }) => parts.push(data)
    recorder.start(50)
    while (parts.filter(({ size }) => size > 0).length < 4) {
      pen.fillRect(Math.random() * 64, 0, 8, 48)
      await new Promise(requestAnimationFrame)
    }
    recorder.stop()
    return [...new Uint8Array(await new Blob(parts).arrayBuffer())]
  })
  return Buffer.from(bytes)
}
