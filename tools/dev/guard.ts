import type { IncomingMessage } from "node:http";

export interface Refusal {
  status: number;
  reason: string;
}

/** Any port will do, since a tunnel from another machine may use a different one. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Why a request must not be answered, if it must not. Any page that the user visits can send one to this port. */
export function refusalOf({ method = "", headers }: IncomingMessage, methods: readonly string[]): Refusal | undefined {
  const { host = "", origin } = headers;
  // A foreign page whose own name has been pointed at 127.0.0.1 still sends that name.
  if (!LOOPBACK_HOST.test(host)) return { status: 403, reason: "Open this page at 127.0.0.1 or localhost." };

  // A browser sends no Origin for a script or an image, but does say who asks. A link may lead here from anywhere.
  const isForeignSite = ["cross-site", "same-site"].includes(headers["sec-fetch-site"] ?? "");
  const isEmbedded = isForeignSite && headers["sec-fetch-dest"] !== "document";
  if (isEmbedded || (origin !== undefined && origin !== `http://${host.toLowerCase()}`)) {
    return { status: 403, reason: "Other pages may not use this server." };
  }
  if (!methods.includes(method)) return { status: 405, reason: `Only ${methods.join(", ")} are served here.` };
  return undefined;
}
