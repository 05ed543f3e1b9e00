export const LANGUAGE = {
  sentences: '{before}{next}',
  'list.comma': '、',
  'list.and': '{first} 和 {last}',
  'list.or': '{first} 或 {last}',
}
