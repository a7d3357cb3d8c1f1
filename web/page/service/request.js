// One request to the page's own origin: its time-out, the cause of its failure, and trying it again.

/** Longer than API Gateway waits, so that its own answer comes first. */
const SILENCE_MS = 35_000;
const ATTEMPTS = 5;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 3_600_000;

/**
 * Lets a caller cancel its requests, and hear of retries.
 * @typedef {{ signal: AbortSignal, onRetry: (cause: string, pauseMs: number) => void }} RequestControl
 */

/** A request that failed. Its status is 0 where no answer came. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {{ status?: number, isProblem?: boolean, retryAfterMs?: number }} [answer] `isProblem` means that the service itself answered, with an RFC 9457 document
   */
  constructor(message, { status = 0, isProblem = false, retryAfterMs = 0 } = {}) {
    super(message);
    this.status = status;
    this.isProblem = isProblem;
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same request may succeed later. Static hosts answer a POST with 501. */
  get isTemporary() {
    return [0, 408, 429].includes(this.status) || (this.status >= 500 && this.status !== 501);
  }
}

/** A request that the browser ended without an answer, for a cause that it does not tell. */
export class Unreachable extends Failure {}

/**
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {RequestControl} control
 */
export async function retrying(attempt, { signal, onRetry }) {
  for (let made = 1; ; made++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Failure && error.isTemporary) || made === ATTEMPTS) throw error;
      const pauseMs = Math.max(error.retryAfterMs, FIRST_PAUSE_MS * 2 ** (made - 1));
      onRetry(error.message, pauseMs);
      await pause(pauseMs, signal);
    }
  }
}

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    setTimeout(() => {
      signal.removeEventListener("abort", abort);
      resolve();
    }, ms);
  });
}

/**
 * Makes one attempt, which may take any time as long as bytes keep moving. It uses XMLHttpRequest, since fetch reports no upload progress.
 * @param {{ method: string, url: string, token?: string, body?: string | Blob | undefined, onSent?: (bytes: number) => void }} request
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the body of a successful answer
 */
export function exchange({ method, url, token, body, onSent }, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const end = (/** @type {unknown} */ reason) => {
      reject(reason);
      request.abort();
    };
    const cancel = () => end(signal.reason);
    const stalled = onSent ? "The upload has stalled" : `${location.host} does not answer`;
    let timer = 0;
    const restartTimer = () => {
      clearTimeout(timer);
      const message = `${stalled}: no data was transferred for ${SILENCE_MS / 1000} seconds.`;
      timer = setTimeout(() => end(new Failure(message)), SILENCE_MS);
    };
    request.onprogress = restartTimer;
    request.upload.onprogress = ({ loaded }) => {
      restartTimer();
      onSent?.(loaded);
    };
    request.onloadend = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      if (request.status >= 200 && request.status < 300) resolve(request.responseText);
      else reject(failureOf(request));
    };
    request.open(method, url);
    if (token) request.setRequestHeader("Authorization", `Bearer ${token}`);
    signal.addEventListener("abort", cancel);
    restartTimer();
    request.send(body);
  });
}

/** @param {XMLHttpRequest} request */
function failureOf(request) {
  const { status } = request;
  if (status === 0)
    return new Unreachable(
      navigator.onLine
        ? `${location.host} cannot be reached, or broke the connection.`
        : "This device is offline.",
    );
  const isProblem =
    request.getResponseHeader("Content-Type")?.startsWith("application/problem+json") ?? false;
  const detail = isProblem && parsed(request.responseText)?.detail;
  const message = detail
    ? `The service says: ${detail}.`
    : `${location.host} answered with HTTP status ${status}${meaningOf(status)}.`;
  return new Failure(message, {
    status,
    isProblem,
    retryAfterMs: delayOf(request.getResponseHeader("Retry-After")),
  });
}

/** @param {number} status of a gateway or a proxy, which write no problem documents */
function meaningOf(status) {
  if (status === 429) return ": it is getting too many requests";
  if (status === 413) return ": it does not accept a file of this size";
  if (status === 401 || status === 403) return ": it denies access";
  return status >= 502 && status <= 504 ? ": the service behind it is down or overloaded" : "";
}

/** @param {string | null} retryAfter seconds, or a date */
function delayOf(retryAfter) {
  const ms = /^\d+$/.test(retryAfter ?? "")
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter ?? "") - Date.now();
  return Math.min(ms || 0, LONGEST_PAUSE_MS);
}

/** @param {string} text which need not be JSON */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
