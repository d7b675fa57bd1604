CREATE MACRO number_in(text) AS try_cast(
  replace(regexp_extract(replace(text::VARCHAR, '−', '-'),
                         '(^-)?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?|^-?\.\d+'), ',', '') AS DOUBLE);

CREATE MACRO last_number_in(text) AS try_cast(
  replace(regexp_extract(text::VARCHAR, '((\d{1,3}(,\d{3})+|\d+)(\.\d+)?)\D*$', 1), ',', '')
  AS DOUBLE);

CREATE MACRO second_score_in(text) AS try_cast(
  regexp_extract(text::VARCHAR, '\d\s*[-–]\s*(\d+)', 1) AS DOUBLE);

CREATE MACRO seconds_in(text) AS list_reduce(
  try_cast(string_split(regexp_extract(text::VARCHAR, '^\s*(\d+(:\d+)*(\.\d+)?)', 1), ':')
           AS DOUBLE[]),
  lambda total, part: total * 60 + part);

-- A missing day or month is the first; a missing year is 1904, which has a 29 February.
CREATE MACRO date_in(text) AS try_strptime(
  nullif(concat_ws('|',
    regexp_extract(text::VARCHAR, '\b[12]\d{3}\b'),
    regexp_extract(text::VARCHAR, '(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)'),
    regexp_extract(text::VARCHAR, '\b([0-3]?\d)(st|nd|rd|th)?\b', 1)), '||')
  .regexp_replace('^\|', '1904|').replace('||', '|jan|').regexp_replace('\|$', '|1'),
  '%Y|%b|%d')::DATE;

CREATE MACRO mentions(text, words) AS regexp_matches(
  lower(strip_accents(text::VARCHAR)),
  '(^|[^\pL\pN])' || regexp_escape(lower(strip_accents(words))) || '(e?s)?($|[^\pL\pN])');
