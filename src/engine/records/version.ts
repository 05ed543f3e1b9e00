/** Rises only when a reader of the last version would misread a record. New fields do not raise it. */
export const RECORD_VERSION = 1
/** Only for a record with several models of one agent in a run. A reader of the last version would mix their results. */
export const SEVERAL_MODELS_VERSION = 2
export const RECORD_FORMAT = 'skillwalk-record'
/** A list of such records, one for each skill of a library. */
export const LIBRARY_FORMAT = 'skillwalk-records'
