-- The first number in a text: '14,379 ft' gives 14379.
CREATE MACRO number_in(text) AS try_cast(
  replace(regexp_extract(replace(text::VARCHAR, '−', '-'),
                         '(^-)?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?|^-?\.\d+'), ',', '') AS DOUBLE);
