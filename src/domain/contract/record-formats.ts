/** By name: how the file's name ends. Each has a writer of that name in `engine/records/formats`. */
export const RECORD_ENDINGS = {
  html: 'html',
  md: 'md',
  csv: 'csv',
  junit: 'junit.xml',
  json: 'json',
  checklist: 'manual_cases.md',
}

export type RecordFormat = keyof typeof RECORD_ENDINGS
export const RECORD_FORMATS = Object.keys(RECORD_ENDINGS) as RecordFormat[]

/** Programs read these, so they are in English whichever language is chosen. */
export const ENGLISH_FORMATS: readonly RecordFormat[] = ['csv', 'junit', 'json']
