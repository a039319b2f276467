// @ts-check
// Every request of the page goes through send, so that a build with no server can replace this file alone.

/** @type {(route: string, request?: RequestInit) => Promise<Response>} */
export const send = (route, request) => fetch(route, request);
