CREATE EXTENSION IF NOT EXISTS dict_xsyn;
DROP TEXT SEARCH DICTIONARY IF EXISTS synonymy;
CREATE TEXT SEARCH DICTIONARY synonymy (
  TEMPLATE = xsyn_template, RULES = 'synonymy',
  MATCHORIG = true, MATCHSYNONYMS = false, KEEPORIG = true, KEEPSYNONYMS = true);
CREATE OR REPLACE FUNCTION synonymy_query(search text) RETURNS tsquery
LANGUAGE sql STABLE STRICT PARALLEL SAFE SET search_path FROM CURRENT AS $$
  SELECT coalesce(string_agg(coalesce('(' || choices || ')', part[1]), '' ORDER BY place), '')::tsquery
  FROM regexp_matches(websearch_to_tsquery('{configuration}', search)::text, $r$'(?:[^']|'')*'|[^']+$r$, 'g')
    WITH ORDINALITY AS parts (part, place),
  LATERAL (
    SELECT string_agg(DISTINCT choice::text, ' | ') AS choices
    FROM unnest(tsvector_to_array(to_tsvector('simple', search))) AS word,
      unnest(ts_lexize('synonymy', word)) AS synonym,
      phraseto_tsquery('{configuration}', replace(synonym, '_', ' ')) AS choice
    WHERE numnode(choice) > 0 AND plainto_tsquery('{configuration}', word)::text = part[1]
  ) AS rule
$$;
