import { useEffect, useState } from "preact/hooks";
import type { Page } from "../../insight/views/session.ts";
import { address, type Query, request } from "../api.ts";

export interface Pages<Row> {
  /** Undefined until the first page has come. */
  rows: Row[] | undefined;
  total: number | null;
  problem: string | undefined;
  isLoading: boolean;
  /** Adds the next page, or tries it again. Undefined after the last. */
  more: (() => void) | undefined;
}

/** A list that grows by a page at a time, and starts over when `path` or `query` changes. */
export function usePages<Row>(path: string, query: Query = {}): Pages<Row> {
  const list = address(path, query);
  const [loaded, setLoaded] = useState<{ list: string; page?: Page<Row>; problem?: string }>({ list });
  const [wanted, setWanted] = useState<{ list: string; before: string }>();
  const { page, problem } = loaded.list === list ? loaded : { page: undefined, problem: undefined };
  const next = page && wanted?.list === list ? wanted : undefined;

  useEffect(() => {
    const fetching = new AbortController();
    const earlier = next && page;
    if (!next) setWanted(undefined);
    setLoaded({ list, page: earlier });
    request<Page<Row>>(address(path, { ...query, before: next?.before }), { signal: fetching.signal }).then(
      ({ rows, total, next }) =>
        setLoaded({ list, page: { rows: [...(earlier?.rows ?? []), ...rows], total: earlier?.total ?? total, next } }),
      (error: Error) => fetching.signal.aborted || setLoaded({ list, page: earlier, problem: error.message }),
    );
    return () => fetching.abort();
  }, [list, next]);

  const before = page?.next;
  return {
    rows: page?.rows,
    total: page?.total ?? null,
    problem,
    isLoading: problem === undefined && (!page || next?.before === before),
    more: before ? () => setWanted({ list, before }) : undefined,
  };
}
