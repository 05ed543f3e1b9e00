export const STORAGE = {
  'database.set-aside': 'The database is damaged, and has been moved to {path}.',
  'database.set-aside.remedy':
    'Start Skillwalk again. The history will be empty, and you can import your JSON records into it. `sqlite3 <that file> .recover` may get more back.',
  'database.no-backup': 'The database has to be upgraded, and could not be backed up first: {cause}.',
  'database.no-backup.remedy': 'Make room for a copy of the database in {folder}. The database was not changed.',
  'database.newer': '{path} was written by a newer Skillwalk.',
  'database.newer.remedy': 'Update Skillwalk. The file was not changed.',
  'database.not-opened': '{path} cannot be opened. {cause}',
  'database.not-opened.remedy':
    'Check that the folder is writable and the disk has room, or set SKILLWALK_HOME to another folder.',

  'stored.no-attempt': 'There is no attempt {id}.',
  'stored.no-attempt.remedy': 'Choose it again from its run.',
  'stored.no-run': 'There is no run {id}.',
  'stored.no-run.remedy': 'Choose one from History.',
  'stored.record-too-large': 'The record would be larger than {limit, number} MB.',
  'stored.record-too-large.remedy': 'Export one run at a time, or delete runs that you no longer need.',
  'stored.still-running': 'One of those runs is still in progress, so none was deleted.',
  'stored.still-running.remedy': 'Wait for that run to end, or cancel it.',
  'stored.deletes-failure': 'This would delete a failure: {loss}.',
  'stored.deletes-failure.remedy': 'Give a reason, which the release record will show.',
  'stored.record-inconsistent':
    'The record cannot be imported: a version, a file or an attempt that it refers to is missing from it, or is in it twice.',
  'stored.record-inconsistent.remedy': 'Nothing was imported. Export the record again.',
  'stored.attempt-elsewhere': 'The record conflicts with your history: attempt {id} belongs to another run.',
  'stored.attempt-elsewhere.remedy': 'Nothing was imported. Export the record again.',
  'stored.run-elsewhere': 'A run in this record belongs to the skill in {folder}.',
  'stored.run-elsewhere.remedy':
    'Nothing was imported. To use the record for another skill, import it into another data folder.',
  'stored.import-busy': 'Another import has been running for ten minutes.',
  'stored.import-busy.remedy': 'Nothing was imported. Try again when that import ends.',
  'stored.untrusted': 'This folder is not trusted yet, and an agent could run its scripts.',
  'stored.untrusted.remedy': 'Trust the folder in the skill’s menu.',
  'stored.judged-before-masking': 'This was judged before secrets were masked.',
} as const
