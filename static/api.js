// Calls the server, and asks for its key when it wants one.

/** @import { Params } from "./address.js" */
import { query } from "./address.js";
import { askForKey, authorization } from "./parts/key.js";

/** A refusal by the server, or the lack of an answer. */
export class Problem extends Error {
  /** @param {{code: string, detail: string, near?: string[]}} details */
  constructor({ code, detail, near = [] }) {
    super(detail);
    this.code = code;
    this.near = near;
  }
}

const unreachable = () =>
  new Problem({ code: "unreachable", detail: "the server does not answer; is it still running?" });

/**
 * Sends a request until it succeeds, or fails for a reason that no key can mend.
 * @param {() => Promise<Response>} send
 * @returns {Promise<Response>}
 */
async function authorized(send) {
  const sent = authorization().Authorization;
  const response = await send();
  if (response.ok) return response;
  const fallback = { code: "unknown", detail: `the server answered ${response.status}` };
  const problem = new Problem({ ...fallback, ...(await response.json().catch(() => ({}))) });
  const wantsKey = problem.code === "unauthorized" || (problem.code === "forbidden" && sent);
  if (wantsKey && (await askForKey(sent ? problem.message : ""))) return authorized(send);
  throw problem;
}

/**
 * The routes of one collection.
 * @param {string} collection
 * @param {AbortSignal} [signal] Cancels reads. A write always runs to its end.
 */
export function api(collection, signal) {
  /** @type {(route: string, params?: Params) => string} */
  const url = (route, params) => `${route}?${query({ ...params, collection })}`;

  /** @type {(route: string, params?: Params, init?: RequestInit) => Promise<Response>} */
  const request = (route, params, init = { signal }) =>
    authorized(() =>
      fetch(url(route, params), { ...init, headers: authorization() }).catch((error) => {
        throw init.signal?.aborted ? error : unreachable();
      }),
    );

  return {
    url,
    request,

    /** @type {<Reply>(route: string, params?: Params) => Promise<Reply>} */
    get: async (route, params) => (await request(route, params)).json(),

    /** @type {(method: string, route: string, body: unknown) => Promise<Response>} */
    write: (method, route, body) => request(route, {}, { method, body: JSON.stringify(body) }),

    /**
     * @template Reply
     * @param {string} route
     * @param {Params} params
     * @param {File[]} files
     * @param {(share: number) => void} onProgress
     * @returns {Promise<Reply>}
     */
    async upload(route, params, files, onProgress = () => {}) {
      const body = new FormData();
      for (const file of files) body.append("file", file);
      return (await authorized(() => post(url(route, params), body, onProgress))).json();
    },
  };
}

/**
 * `fetch` cannot tell how much of a body it has sent.
 * @param {string} url
 * @param {FormData} body
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Response>}
 */
function post(url, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    for (const [name, value] of Object.entries(authorization()))
      request.setRequestHeader(name, value);
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onload = () => resolve(new Response(request.responseText, { status: request.status }));
    request.onerror = () => {
      const detail = "the upload broke off; the server may have stopped, or refused its size";
      reject(new Problem({ code: "unreachable", detail }));
    };
    request.send(body);
  });
}
