export const LANGUAGE = {
  sentences: '{before} {next}',
  'list.comma': ', ',
  'list.and': '{first}{count, plural, =2 {} other {,}} and {last}',
  'list.or': '{first}{count, plural, =2 {} other {,}} or {last}',
}
